/** Pull requests on GitHub, GitLab and Gitea, and the text that is safe to show there. */
package io.autoair.main.deploy.forge;

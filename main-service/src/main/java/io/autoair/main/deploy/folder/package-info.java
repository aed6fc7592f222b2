/** The DAGs folder as a deploy target. The only code that writes there. */
package io.autoair.main.deploy.folder;

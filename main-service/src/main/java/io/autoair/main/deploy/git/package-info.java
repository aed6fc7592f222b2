/**
 * A git branch as a deploy target. The remote's compare-and-swap of a branch is the only lock
 * between processes, and the local clone is a cache of objects.
 */
package io.autoair.main.deploy.git;

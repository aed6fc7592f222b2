/**
 * Small documents that outlive a call, such as drafts. Nothing here decides what is live: losing
 * the store loses no DAG.
 */
package io.autoair.runtime.store;

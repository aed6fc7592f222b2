/** The record of writes, refusals and approvals. */
package io.autoair.operations.audit;

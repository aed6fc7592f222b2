/** An organisation's own rules for the DAGs that it deploys, on top of validation. */
package io.autoair.dagspec.policy;

/** The handlers of the catalog tools. They read whichever catalog their service supplies. */
package io.autoair.runtime.catalog;

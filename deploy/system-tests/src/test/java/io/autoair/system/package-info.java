/** Tests of the packaged product, as its users meet it: through the launcher and real clients. */
package io.autoair.system;

/** Times the packaged product through its real transports, beside its peers, in one run. */
package io.autoair.benchmarks;

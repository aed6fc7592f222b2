/** What a check reports, where, and how to fix it. Depends on no other package of ours. */
package io.autoair.dagspec.finding;

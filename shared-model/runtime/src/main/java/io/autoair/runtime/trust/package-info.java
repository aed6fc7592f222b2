/** How one service tells the other whom a call is for. */
package io.autoair.runtime.trust;

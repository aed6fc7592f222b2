/** The main service's side of an AI service that runs apart. */
package io.autoair.main.split;

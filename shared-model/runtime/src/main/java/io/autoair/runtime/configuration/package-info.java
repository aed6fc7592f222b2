/** Settings from variables, {@code .env} and {@code autoair.yaml}. It runs before Quarkus does. */
package io.autoair.runtime.configuration;

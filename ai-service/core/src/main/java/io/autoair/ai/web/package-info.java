/** Reading documentation on the web, from allowed domains at public addresses alone. */
package io.autoair.ai.web;

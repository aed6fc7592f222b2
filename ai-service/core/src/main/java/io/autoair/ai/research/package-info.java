/** Search and reading over installed packages and configured folders, as files: nothing is run. */
package io.autoair.ai.research;

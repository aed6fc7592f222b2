/** Who a token's holder is, which roles and teams they have, and which DAGs are theirs to touch. */
package io.autoair.main.iam;

package io.autoair.dagspec.catalog;

/** A text that is not a catalog which this version can read. The message names cause and fix. */
public final class UnreadableCatalogException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnreadableCatalogException(String cause) {
    super(cause + "; make the file again with `autoair catalog`");
  }
}

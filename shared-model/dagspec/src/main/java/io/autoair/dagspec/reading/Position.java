package io.autoair.dagspec.reading;

/** A place in a text. Lines and columns count from 1. */
public record Position(int line, int column) {
  static final Position START = new Position(1, 1);
}

package io.autoair.runtime.mcp;

import java.io.IOException;
import java.io.InputStream;

/** A stream that ends at each line's end, so that a line too long to hold can still be passed. */
final class Lines extends InputStream {
  private final InputStream source;
  private final byte[] buffer = new byte[64 << 10];
  private int position;
  private int filled;
  private boolean inLine;

  Lines(InputStream source) {
    this.source = source;
  }

  /** Moves to the start of the next line; false when there is none. */
  boolean next() throws IOException {
    skip(Long.MAX_VALUE);
    inLine = fill();
    return inLine;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (!inLine || !fill()) {
      inLine = false;
      return -1;
    }
    int start = position;
    int end = start + Math.min(length, filled - start);
    while (inLine && position < end) {
      inLine = buffer[position++] != '\n';
    }
    System.arraycopy(buffer, start, target, offset, position - start);
    return position - start;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  private boolean fill() throws IOException {
    if (position == filled) {
      position = 0;
      filled = Math.max(0, source.read(buffer));
    }
    return position < filled;
  }
}

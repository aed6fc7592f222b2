package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;

/** JSON whose strings end early, so that a log with one enormous line needs little memory. */
final class ClippedStrings extends InputStream {
  private static final int MOST_CHARACTERS = 32_000;

  private final InputStream json;
  private boolean inString;
  private boolean afterBackslash;
  private boolean dropping;
  private int hexDigitsLeft;
  private int length;

  ClippedStrings(InputStream json) {
    this.json = json;
  }

  /** A string without its last word if it was clipped: that may be the start of a secret. */
  static String text(JsonNode string) {
    String text = string.asText();
    return text.length() < MOST_CHARACTERS
        ? text
        : text.substring(0, Math.max(text.lastIndexOf(' '), text.lastIndexOf(',')) + 1) + "[cut]";
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int wanted) throws IOException {
    int end = offset;
    while (end == offset && wanted > 0) {
      int read = json.read(bytes, offset, wanted);
      if (read < 0) {
        return -1;
      }
      for (int at = offset; at < offset + read; at++) {
        if (keeps(bytes[at])) {
          bytes[end++] = bytes[at];
        }
      }
    }
    return end - offset;
  }

  private boolean keeps(byte next) {
    if (!inString) {
      inString = next == '"';
      length = 0;
      return true;
    }
    if (afterBackslash) {
      afterBackslash = false;
      hexDigitsLeft = next == 'u' ? 4 : 0;
    } else if (hexDigitsLeft > 0) {
      hexDigitsLeft--;
    } else if (next == '"') {
      inString = false;
      dropping = false;
    } else {
      afterBackslash = next == '\\';
      // Only between characters, never inside an escape or a UTF-8 sequence.
      dropping = dropping || ((next & 0xC0) != 0x80 && ++length > MOST_CHARACTERS);
    }
    return !dropping;
  }
}

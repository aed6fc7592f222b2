package io.autoair.main.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.operations.Sha256;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of a file. */
public final class Content {
  private final byte[] bytes;

  /** Takes the array over. */
  public Content(byte[] bytes) {
    this.bytes = bytes;
  }

  public static Content of(String text) {
    return new Content(text.getBytes(UTF_8));
  }

  public ByteBuffer buffer() {
    return ByteBuffer.wrap(bytes).asReadOnlyBuffer();
  }

  public String text() {
    return new String(bytes, UTF_8);
  }

  public String sha256() {
    return Sha256.hex(bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Content content && Arrays.equals(bytes, content.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}

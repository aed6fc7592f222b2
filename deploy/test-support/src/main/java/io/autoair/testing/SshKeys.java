package io.autoair.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.interfaces.EdECPrivateKey;
import java.util.Arrays;
import java.util.Base64;

/** Ed25519 keys in the files that {@code ssh-keygen} writes by default. */
public final class SshKeys {
  private static final String TYPE = "ssh-ed25519";

  private SshKeys() {}

  /** Writes a new private key to {@code file}, and returns the public one. */
  public static String create(Path file) throws IOException {
    KeyPair pair;
    try {
      pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
    byte[] x509 = pair.getPublic().getEncoded();
    byte[] point = Arrays.copyOfRange(x509, x509.length - 32, x509.length);
    byte[] seed = ((EdECPrivateKey) pair.getPrivate()).getBytes().orElseThrow();
    byte[] open = join(field(text(TYPE)), field(point));
    // Two equal check numbers, the keys, an empty comment, and padding to a block of 8.
    byte[] secret =
        join(
            new byte[8],
            open,
            field(join(seed, point)),
            field(text("")),
            new byte[] {1, 2, 3, 4, 5});
    byte[] none = field(text("none"));
    byte[] oneKey = {0, 0, 0, 1};
    byte[] whole =
        join(
            text("openssh-key-v1\0"),
            none,
            none,
            field(text("")),
            oneKey,
            field(open),
            field(secret));
    Files.writeString(
        file,
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(
                "OPENSSH PRIVATE KEY",
                Base64.getMimeEncoder(68, text("\n")).encodeToString(whole)));
    return TYPE + " " + Base64.getEncoder().encodeToString(open);
  }

  private static byte[] text(String text) {
    return text.getBytes(US_ASCII);
  }

  private static byte[] field(byte[] value) {
    return ByteBuffer.allocate(4 + value.length).putInt(value.length).put(value).array();
  }

  private static byte[] join(byte[]... parts) {
    ByteBuffer all = ByteBuffer.allocate(Arrays.stream(parts).mapToInt(part -> part.length).sum());
    Arrays.stream(parts).forEach(all::put);
    return all.array();
  }
}

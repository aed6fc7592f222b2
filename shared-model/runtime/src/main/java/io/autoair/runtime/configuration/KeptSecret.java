package io.autoair.runtime.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;

/** A random secret that is made once, and kept in a file for its owner alone. */
public final class KeptSecret {
  private KeptSecret() {}

  /** The secret in the file {@code name} of {@code folder}, made now if there is none. */
  public static synchronized String in(Path folder, String name) throws IOException {
    Path file = Files.createDirectories(folder).resolve(name);
    var ownerOnly =
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
    try (FileChannel channel = FileChannel.open(file, Set.of(CREATE, READ, WRITE), ownerOnly)) {
      channel.lock(); // Two servers that start together must agree.
      String secret = new String(Channels.newInputStream(channel).readAllBytes(), UTF_8).strip();
      if (secret.isEmpty()) {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        secret = HexFormat.of().formatHex(random);
        channel.write(UTF_8.encode(secret + "\n"));
        channel.force(true);
      }
      return secret;
    }
  }
}

package io.autoair.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.autoair.operations.Caller;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;

/** The one token of a server on the user's own machine. Whoever holds it is the local user. */
public final class LocalToken implements SignIn {
  private final byte[] token;
  private final Caller caller = Caller.local();

  public LocalToken(String token) {
    this.token = token.getBytes(UTF_8);
  }

  /** The token kept in {@code home}, made now if this is the first start. */
  public static String keptIn(Path home) throws IOException {
    Path file = Files.createDirectories(home).resolve("local-token");
    var ownerOnly =
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
    try (FileChannel channel = FileChannel.open(file, Set.of(CREATE, READ, WRITE), ownerOnly)) {
      channel.lock(); // Two servers that start together must agree.
      String token = new String(Channels.newInputStream(channel).readAllBytes(), UTF_8).strip();
      if (token.isEmpty()) {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        token = HexFormat.of().formatHex(random);
        channel.write(UTF_8.encode(token + "\n"));
        channel.force(true);
      }
      return token;
    }
  }

  @Override
  public Optional<Caller> callerOf(String given) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), token)
        ? Optional.of(caller)
        : Optional.empty();
  }
}

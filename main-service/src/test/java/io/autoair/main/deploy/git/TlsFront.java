package io.autoair.main.deploy.git;

import io.autoair.testing.Command;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** Puts TLS, with a certificate of its own making, before a loopback port. */
final class TlsFront implements AutoCloseable {
  private static final String PASSWORD = "for-the-test";

  private final SSLContext context = SSLContext.getInstance("TLS");
  private final ServerSocket server;

  TlsFront(Path folder, int behind) throws IOException, GeneralSecurityException {
    Path file = folder.resolve("front.p12");
    Command.of(
            Path.of(System.getProperty("java.home"), "bin", "keytool"),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=front",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            file,
            "-storepass",
            PASSWORD)
        .run()
        .successfulOutput();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    InetAddress loopback = InetAddress.getLoopbackAddress();
    server = context.getServerSocketFactory().createServerSocket(0, 10, loopback);
    untilClosed(
        () -> {
          while (true) {
            Socket outer = server.accept();
            Socket inner = new Socket(loopback, behind);
            untilClosed(() -> copy(outer, inner));
            untilClosed(() -> copy(inner, outer));
          }
        });
  }

  int port() {
    return server.getLocalPort();
  }

  SSLSocketFactory trusting() {
    return context.getSocketFactory();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private static long copy(Socket from, Socket to) throws IOException {
    try (to) {
      return from.getInputStream().transferTo(to.getOutputStream());
    }
  }

  private static void untilClosed(Callable<?> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }
}

package io.autoair.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A load balancer on loopback: each request goes to the next server, and every byte is kept. */
final class Relay implements AutoCloseable {
  private static final byte[] ONE_REQUEST = "Connection: close\r\n".getBytes(UTF_8);

  private final ServerSocket server = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<ByteArrayOutputStream> recorded = new ConcurrentLinkedQueue<>();
  private final AtomicInteger turn = new AtomicInteger();
  private volatile List<Served> servers = List.of();

  Relay() throws IOException {
    threads.execute(this::accept);
  }

  String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  /** Requests under way end where they are. */
  void to(Served... targets) {
    servers = List.of(targets);
  }

  /** What crossed in either direction since this was last asked, a request or an answer each. */
  List<String> take() {
    return Stream.generate(recorded::poll)
        .takeWhile(Objects::nonNull)
        .map(bytes -> bytes.toString(UTF_8))
        .toList();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = server.accept();
        threads.execute(() -> serve(client));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket client) {
    try (client;
        Socket target = next()) {
      target.setTcpNoDelay(true);
      client.setTcpNoDelay(true);
      threads.execute(() -> copy(client, target, ONE_REQUEST));
      copy(target, client, new byte[0]);
    } catch (IOException serverIsDown) {
      // The client sees its connection end.
    }
  }

  private Socket next() throws IOException {
    List<Served> now = servers;
    if (now.isEmpty()) {
      throw new IOException("no server is up");
    }
    int port = URI.create(now.get(turn.getAndIncrement() % now.size()).url()).getPort();
    return new Socket(InetAddress.getLoopbackAddress(), port);
  }

  /** Adds {@code header} after the first line. */
  private void copy(Socket from, Socket to, byte[] header) {
    ByteArrayOutputStream record = new ByteArrayOutputStream();
    recorded.add(record);
    try (to) {
      InputStream in = new BufferedInputStream(from.getInputStream());
      for (int next = 0; next != '\n' && (next = in.read()) >= 0; ) {
        record.write(next);
      }
      record.write(header);
      record.writeTo(to.getOutputStream());
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        record.write(buffer, 0, count);
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException hungUp) {
      // Closing the other end passes that on.
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}

package io.autoair.main.deploy.git;

import io.autoair.runtime.configuration.GitSettings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.transport.Connection;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.PushConnection;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.SshSessionFactory;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.URIish;
import org.jspecify.annotations.Nullable;

/** The repository on its server. A branch that is not there has the zero id. */
final class Remote {
  private static final int SILENCE_SECONDS = 30;

  private final GitSettings settings;
  private final Clone clone;
  private final GitFailures failures;
  private @Nullable SshSessionFactory ssh;

  Remote(GitSettings settings, Clone clone) {
    this.settings = settings;
    this.clone = clone;
    this.failures = new GitFailures(settings);
  }

  /** The branch's head, now in the clone. */
  ObjectId fetch(String branch) {
    try (Transport transport = open();
        FetchConnection connection =
            transport.openFetch(List.of(new RefSpec("refs/heads/*:refs/heads/*")))) {
      ObjectId head = head(connection, branch);
      if (clone.lacks(head)) {
        Ref wanted = connection.getRef(Constants.R_HEADS + branch);
        connection.fetch(NullProgressMonitor.INSTANCE, List.of(wanted), Set.of());
      }
      return head;
    } catch (IOException | URISyntaxException e) {
      throw failures.of(e);
    }
  }

  /**
   * A push starts with the server's list of heads, so a write needs no other call to learn them.
   */
  Push startPush() {
    try {
      Transport transport = open();
      try {
        return new Push(transport, transport.openPush());
      } catch (IOException e) {
        transport.close();
        throw e;
      }
    } catch (IOException | URISyntaxException e) {
      throw failures.of(e);
    }
  }

  final class Push implements AutoCloseable {
    private final Transport transport;
    private final PushConnection connection;

    private Push(Transport transport, PushConnection connection) {
      this.transport = transport;
      this.connection = connection;
    }

    /** The branch's head, now in the clone. */
    ObjectId head(String branch) {
      ObjectId head = Remote.this.head(connection, branch);
      return clone.lacks(head) ? fetch(branch) : head;
    }

    /** Moves the branch only if it is still at {@code from}. Empty, or why the server did not. */
    Optional<String> move(String branch, ObjectId from, ObjectId to) {
      String name = Constants.R_HEADS + branch;
      try {
        RemoteRefUpdate update =
            new RemoteRefUpdate(clone.repository(), to.name(), to, name, false, null, from);
        connection.push(NullProgressMonitor.INSTANCE, Map.of(name, update));
        return update.getStatus() == RemoteRefUpdate.Status.OK
            ? Optional.empty()
            : Optional.of(
                connection.getMessages() + " " + Objects.toString(update.getMessage(), ""));
      } catch (IOException e) {
        // It may be only the answer that was lost.
        if (clone.contains(fetch(branch), to)) {
          return Optional.empty();
        }
        throw failures.of(e);
      }
    }

    @Override
    public void close() {
      connection.close();
      transport.close();
    }
  }

  private ObjectId head(Connection connection, String branch) {
    Ref ref = connection.getRef(Constants.R_HEADS + branch);
    if (ref == null && branch.equals(settings.branch())) {
      List<String> others =
          connection.getRefsMap().keySet().stream()
              .filter(name -> name.startsWith(Constants.R_HEADS))
              .map(name -> name.substring(Constants.R_HEADS.length()))
              .sorted()
              .toList();
      if (!others.isEmpty()) {
        throw failures.noBranch(others);
      }
    }
    return ref == null ? ObjectId.zeroId() : Objects.requireNonNull(ref.getObjectId());
  }

  private Transport open() throws IOException, URISyntaxException {
    Transport transport = Transport.open(clone.repository(), new URIish(settings.url()));
    transport.setTimeout(SILENCE_SECONDS);
    transport.setPushThin(true);
    if (transport instanceof TransportHttp http && settings.token() != null) {
      http.setPreemptiveBasicAuthentication(settings.tokenUser(), settings.token());
    }
    if (transport instanceof SshTransport secure) {
      secure.setSshSessionFactory(ssh());
    }
    return transport;
  }

  private synchronized SshSessionFactory ssh() {
    if (ssh == null) {
      ssh = Ssh.sessions(settings);
    }
    return ssh;
  }
}

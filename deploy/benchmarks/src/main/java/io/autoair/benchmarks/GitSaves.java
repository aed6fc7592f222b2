package io.autoair.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.testing.LocalGitea;
import io.autoair.testing.PlainGit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Saves to a Gitea on loopback, by turns with git's own commit and push of the same files. */
final class GitSaves {
  private static final int TASKS = 10;
  private static final int WARM_UP_ROUNDS = 15;
  private static final int ROUNDS = 15;
  private static final int LISTS = 20;

  private final Programs programs;
  private final Specs specs = new Specs();
  private final LocalGitea gitea = LocalGitea.shared();
  private final Connection toFolder;
  private int made;

  private GitSaves(Programs programs, Connection toFolder) {
    this.programs = programs;
    this.toFolder = toFolder;
  }

  static void run(Programs programs) throws IOException, InterruptedException {
    try (Connection toFolder = new Connection(programs.serveAutoAir())) {
      GitSaves saves = new GitSaves(programs, toFolder);
      Table table =
          new Table(
              "A git target, in ms (Gitea over HTTP, DAGs of 10 tasks)",
              "DAGs",
              "Save",
              "git add, commit and push",
              "Ratio",
              "list_dags",
              "First save");
      saves.measure(50, table);
      saves.measure(5_000, table);
    }
  }

  private void measure(int dags, Table table) throws IOException, InterruptedException {
    String url = gitea.url(gitea.newRepository());
    PlainGit git =
        PlainGit.cloneOf(
            url.replace("://", "://git:" + gitea.token() + "@"),
            programs.folder().resolve("plain" + dags));
    git.run("config", "gc.auto", "0");
    ObjectNode model = specs.next(TASKS).put("dag_id", "model" + dags + "_");
    save(toFolder, model, new Samples());
    for (int dag = 0; dag < dags; dag++) {
      copy(model.path("dag_id").asText(), git.folder());
    }
    git.publish();

    Map<String, String> settings =
        Map.of("AUTOAIR_DEPLOY__GIT__URL", url, "AUTOAIR_DEPLOY__GIT__TOKEN", gitea.token());
    try (Connection http = new Connection(programs.serveAutoAir(settings, Programs.TOKEN))) {
      Samples first = new Samples();
      save(http, specs.next(TASKS), first);
      Samples ours = new Samples();
      Samples plain = new Samples();
      Samples lists = new Samples();
      byte[] list = Mcp.call("list_dags", Map.of());
      for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        save(http, specs.next(TASKS), round < 0 ? new Samples() : ours);
        for (int call = 0; call < LISTS; call++) {
          Mcp.result((round < 0 ? new Samples() : lists).time(() -> http.exchange(list)));
        }
        if (round >= 0) {
          git.run("pull", "--ff-only");
          copy(model.path("dag_id").asText(), git.folder());
          long start = System.nanoTime();
          git.publish();
          plain.addSince(start);
        }
      }
      table.row(
          dags,
          ours.median(),
          plain.median(),
          ours.median() / plain.median(),
          lists.median(),
          first.median());
    }
  }

  private static void save(Connection http, JsonNode spec, Samples samples) throws IOException {
    byte[] request = Mcp.call("save_dag_spec", Map.of("spec", spec, "confirm", true));
    JsonNode result = Mcp.result(samples.time(() -> http.exchange(request)));
    if (!result.path("status").asText().equals("saved")) {
      throw new IOException("nothing was saved: " + result);
    }
  }

  /** The files of a DAG that AutoAir saved to its folder, under a new id. */
  private void copy(String dagId, Path into) throws IOException {
    String id = "copy_" + made++;
    Path dags = programs.folder().resolve("dags");
    List<Path> files = new ArrayList<>();
    try (Stream<Path> all = Files.walk(dags)) {
      all.filter(file -> file.getFileName().toString().startsWith(dagId)).forEach(files::add);
    }
    for (Path file : files) {
      Path copy = into.resolve(dags.relativize(file).toString().replace(dagId, id));
      Files.createDirectories(copy.getParent());
      Files.writeString(copy, Files.readString(file).replace(dagId, id));
    }
  }
}

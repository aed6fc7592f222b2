package io.autoair.ai.research;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.ai.SetClock;
import io.autoair.operations.Caller;
import io.autoair.operations.Operation;
import io.autoair.operations.OperationTable;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.dispatch.Policy;
import io.autoair.operations.research.GetPackageInfo;
import io.autoair.operations.research.ListInstalledPackages;
import io.autoair.operations.research.ReadSource;
import io.autoair.operations.research.SearchInstalledDocs;
import io.autoair.operations.research.SearchInstalledDocs.Hit;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.testing.Command;
import io.autoair.testing.RealParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.Lock;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResearchToolsTest {
  private static final Duration PATIENT = Duration.ofMinutes(2);
  private static final String KILN =
      """
      '''Firing pottery.'''
      class KilnHook:
          '''Talks to a kiln.

          def example(inside_the_docstring):
          '''

          def fire(self,
                   degrees):
              '''Heats the oven.'''
              raise ValueError("glaze is still wet")
      """;

  private final SetClock clock = new SetClock();
  @TempDir Path root;
  private Path shelf;
  private Dispatcher tools;

  @BeforeEach
  void stock() throws IOException {
    shelf = root.resolve("shelf");
    write("shelf/pottery/kiln.py", KILN);
    tools = over("[\"shelf\"]", PATIENT);
  }

  private Path write(String path, String text) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private Dispatcher over(String paths, Duration patience) {
    return with(Map.of("AUTOAIR_AI__RESEARCH__PATHS", paths), patience);
  }

  private Dispatcher with(Map<String, String> settings, Duration patience) {
    Map<String, String> variables = new HashMap<>(settings);
    variables.put("AUTOAIR_HOME", "home");
    Handlers handlers = new Handlers();
    new ResearchTools(new Configuration(variables, root), clock, patience).bind(handlers);
    return new Dispatcher(new OperationTable(List.of(), List.of()), handlers, Policy.everything());
  }

  private void usePython(Path python) {
    tools = with(Map.of("AUTOAIR_AIRFLOW_PYTHON", python.toString()), PATIENT);
  }

  private <I extends Record, O> O call(Operation<I, O> operation, I input) {
    return tools.call(Caller.local(), operation, input);
  }

  private SearchInstalledDocs.Output search(String query, String module) {
    return call(
        SearchInstalledDocs.OPERATION, new SearchInstalledDocs.Input(query, module, null, null));
  }

  private List<String> names(String query) {
    return search(query, null).items().stream().map(Hit::name).toList();
  }

  private ReadSource.Output read(String path) {
    return call(ReadSource.OPERATION, new ReadSource.Input(path, null, null, null));
  }

  private List<ListInstalledPackages.Item> packages(String part) {
    return call(ListInstalledPackages.OPERATION, new ListInstalledPackages.Input(part, null, null))
        .items();
  }

  private Path indexFolder() throws IOException {
    try (Stream<Path> folders = Files.list(root.resolve("home/research"))) {
      return folders.findFirst().orElseThrow();
    }
  }

  @Test
  void definitionsAreFoundByNameDocstringAndCode() {
    Hit fire = new Hit("pottery.kiln.KilnHook.fire", "pottery/kiln.py", 8, "Heats the oven.");

    assertThat(names("kilnhook")).first().isEqualTo("pottery.kiln.KilnHook");
    assertThat(search("heating an oven", null).items()).containsExactly(fire);
    assertThat(search("glaze is still wet", "pottery").items()).containsExactly(fire);
    assertThat(search("oven", "weaving").items()).isEmpty();
    assertThat(names("example")).containsExactly("pottery.kiln.KilnHook");
  }

  @Test
  void anErrorMessageFindsTheCodeThatRaisesIt() throws IOException {
    write("shelf/glaze.py", "def wet_glaze():\n    '''A still glaze, wet.'''\n");

    assertThat(names("glaze is still wet")).first().isEqualTo("pottery.kiln.KilnHook.fire");
  }

  @Test
  void anExactPhraseWinsOverNamesMadeOfItsWords() throws IOException {
    write("shelf/timing.py", "class KilnTime:\n    '''The kiln time, for timing a kiln.'''\n");
    write("shelf/watch.py", "def watch():\n    raise Late(f'Kiln has timed out; {n} s passed')\n");

    assertThat(names("kiln has timed out")).first().isEqualTo("watch.watch");
    assertThat(names("kiln time")).first().isEqualTo("timing.KilnTime");
  }

  @Test
  void codeAfterAnInnerFunctionBelongsToTheOuterOne() throws IOException {
    write(
        "shelf/wheel.py",
        "def spin(\n  clay,\n):\n  def speed():\n    return 1\n\n  raise Wobble()\n");

    assertThat(names("wobble")).containsExactly("wheel.spin");
  }

  @Test
  void aNameIsFollowedThroughItsImports() throws IOException {
    write(
        "shelf/pottery/__init__.py",
        "from pottery.kiln import (\n  KilnHook,\n)\nfrom pottery import Loop\n");

    assertThat(read("pottery.KilnHook.fire").text()).startsWith("    def fire(");
    assertThatThrownBy(() -> read("pottery.Loop")).hasMessageContaining("is absent");
  }

  @Test
  void aFileIsReadByPathOrNameInPagesThatJoinUp() throws IOException {
    assertThat(read("pottery.kiln").text()).isEqualTo(KILN);
    assertThat(read(shelf.toRealPath() + "/pottery/kiln.py").path()).isEqualTo("pottery/kiln.py");
    assertThat(read("pottery.kiln.KilnHook.fire").text()).startsWith("    def fire(");

    var first = call(ReadSource.OPERATION, new ReadSource.Input("pottery/kiln.py", 2, 0, 20));
    var rest =
        call(
            ReadSource.OPERATION,
            new ReadSource.Input("pottery/kiln.py", 2, first.nextOffset(), 0));
    assertThat(rest.line()).isEqualTo(3);
    assertThat("'''Firing pottery.'''\n" + first.text() + rest.text()).isEqualTo(KILN);
    assertThatThrownBy(
            () -> call(ReadSource.OPERATION, new ReadSource.Input("pottery.kiln", 99, 0, 0)))
        .hasMessageContaining("no line 99");
  }

  @Test
  void nothingOutsideTheFoldersAndNoSecretIsReadOrFound() throws IOException {
    Path outside = write("shelf-next-door/private.py", "classified = 1");
    Files.createSymbolicLink(shelf.resolve("link.py"), outside);
    Files.createSymbolicLink(shelf.resolve("linked"), outside.getParent());
    Files.createSymbolicLink(shelf.resolve("alias.py"), write("shelf/.env", "classified"));
    List<String> secrets =
        List.of(
            ".git/notes.md", "server.pem", "airflow.cfg", "api_token.txt", "webserver_config.py");
    for (String secret : secrets) {
      write("shelf/" + secret, "classified");
    }
    write("shelf/signing.py", "classified = '''-----BEGIN PRIVATE KEY-----\n" + "A".repeat(64));
    write("shelf/huge.md", "classified " + "x".repeat(Showable.LARGEST_FILE));
    write("shelf/dsn.py", "url = 'postgres://shop:classified@db/shop'");
    Command.of("mkfifo", shelf.resolve("pipe.py")).run().successfulOutput();
    Stream<String> others =
        Stream.of(
            "../shelf-next-door/private.py",
            "pottery/../../shelf-next-door/private.py",
            outside.toString(),
            "link.py",
            "link",
            "linked/private.py",
            "linked.private",
            "alias.py",
            ".env",
            "signing.py",
            "huge.md",
            "pipe.py",
            "pottery",
            "a\0.py",
            "");

    assertThat(Stream.concat(secrets.stream(), others))
        .allSatisfy(
            path -> assertThatThrownBy(() -> read(path)).hasMessageContaining("may not be read"));
    assertThat(names("classified")).isEmpty();
    assertThat(read("dsn.py").text()).isEqualTo("url = 'postgres://shop:***@db/shop'");
  }

  @Test
  void filesOfOneNameInTwoFoldersStayApart() throws IOException {
    write("shelf/README.md", "# Clay");
    write("second/README.md", "# Wool");
    tools = over("[\"shelf\", \"second\"]", PATIENT);

    assertThat(read(search("wool", null).items().get(0).path()).text()).isEqualTo("# Wool");
    assertThat(read(search("clay", null).items().get(0).path()).text()).isEqualTo("# Clay");
  }

  @Test
  void theIndexFollowsItsFolders() throws IOException {
    assertThat(names("shuttle")).isEmpty();

    write("shelf/weaving/loom.py", "def shuttle(): ...");
    Files.delete(shelf.resolve("pottery/kiln.py"));
    Files.setLastModifiedTime(shelf, FileTime.fromMillis(1_000));
    assertThat(names("shuttle oven")).containsExactly("weaving.loom.shuttle");

    write("shelf/weaving/loom.py", "def treadle(foot): ...");
    tools = over("[\"shelf\"]", PATIENT);
    assertThat(names("shuttle treadle")).containsExactly("weaving.loom.treadle");
  }

  @Test
  void theIndexIsBuiltOnceAndAgainWhenDamaged() throws IOException {
    names("oven");
    Path commit = indexFolder().resolve("segments_1");

    tools = over("[\"shelf\"]", PATIENT);
    assertThat(names("oven")).hasSize(1);
    assertThat(commit).exists();

    Files.writeString(commit, "not an index");
    tools = over("[\"shelf\"]", PATIENT);
    assertThat(names("oven")).hasSize(1);
  }

  @Test
  void aSearchDoesNotWaitForAnotherProcessThatIsIndexing() throws Exception {
    names("oven");
    write("shelf/loom.py", "def shuttle(): ...");
    tools = over("[\"shelf\"]", Duration.ZERO);

    try (Directory index = FSDirectory.open(indexFolder());
        Lock held = index.obtainLock(IndexWriter.WRITE_LOCK_NAME)) {
      held.ensureValid();
      assertThat(search("shuttle", null).note()).contains("still being built");
    }
    for (int tries = 0; tries < 1_000 && search("shuttle", null).note() != null; tries++) {
      Thread.sleep(50);
    }
    assertThat(names("shuttle")).containsExactly("loom.shuttle");
  }

  @Test
  void aVirtualEnvironmentIsFoundWithoutRunningItsPython() throws IOException {
    Path base = write("base/bin/python3.12", "not a program");
    write("base/lib/python3.12/site-packages/Old_Loom-1.0.dist-info/METADATA", "Version: 1.0\n");
    write("base/lib/python3.9/site-packages/other-1.0.dist-info/METADATA", "Version: 1.0\n");
    write("venv/lib/python3.12/site-packages/kiln-2.0.dist-info/METADATA", "Version: 2.0\r\n");
    Path python = Files.createDirectory(root.resolve("venv/bin")).resolve("python");
    usePython(Files.createSymbolicLink(python, base));

    write("venv/pyvenv.cfg", "home = " + base.getParent() + "\n");
    assertThat(packages(null)).containsExactly(new ListInstalledPackages.Item("kiln", "2.0", ""));

    write(
        "venv/pyvenv.cfg", "home = " + base.getParent() + "\ninclude-system-site-packages = true");
    assertThat(packages(null))
        .map(ListInstalledPackages.Item::name)
        .containsExactly("kiln", "old-loom");
  }

  @Test
  void whatIsMissingIsNamedWithItsSetting() throws IOException {
    tools = with(Map.of(), PATIENT);
    assertThatThrownBy(() -> names("oven")).hasMessageContaining("set AUTOAIR_AIRFLOW_PYTHON");
    tools = over("[\"absent\"]", PATIENT);
    assertThatThrownBy(() -> read("a.py")).hasMessageContaining("absent is not a folder");
    usePython(write("shims/python", "a script"));
    assertThatThrownBy(() -> packages(null)).hasMessageContaining("no site-packages");
    write("home", "a file in the way");
    tools = over("[\"shelf\"]", PATIENT);
    assertThatThrownBy(() -> names("oven")).hasMessageContaining("make AUTOAIR_HOME writable");
  }

  @Test
  void realAirflowsPackagesAndSourceAreRead() {
    usePython(RealParts.program("python"));

    assertThat(packages("Providers_Standard")).hasSize(1);
    var smtp =
        call(GetPackageInfo.OPERATION, new GetPackageInfo.Input("Apache_Airflow.providers-smtp"));
    assertThat(smtp.modules()).containsExactly("airflow.providers.smtp");
    assertThat(smtp.requires()).anyMatch(need -> need.startsWith("apache-airflow>="));
    assertThat(read(smtp.readme()).text()).contains("Version: " + smtp.version());
    assertThat(read("airflow.providers.standard.operators.bash.BashOperator.execute").text())
        .startsWith("    def execute(");
    assertThatThrownBy(() -> call(GetPackageInfo.OPERATION, new GetPackageInfo.Input("pendulm")))
        .hasMessageContaining("did you mean 'pendulum'");
  }
}

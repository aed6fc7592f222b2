package io.autoair.dagspec.property;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.property.Mutations.Expectation;
import io.autoair.dagspec.property.Mutations.Mutation;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.schema.Vocabulary;
import io.autoair.dagspec.validation.Validation;
import io.autoair.dagspec.validation.Validator;
import io.autoair.testing.Command;
import io.autoair.testing.RealParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Holds validation and generation to real Airflow, on random specs. {@code -Dproperty.seed=N} tries
 * others, and {@code target/property} keeps each spec with its Python.
 */
class AirflowAgreementTest {
  private static final long SEED = Long.getLong("property.seed", 1);
  private static final int VALID_SPECS = 500;
  private static final int TURNS_OF_EACH_MUTATION = 3;
  // Random keys of outputs meet this rule, and the judge executes no task.
  private static final String SHOWN_BY_A_RUN = "output-key-not-pushed";
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final Path FOLDER = Path.of("target/property").toAbsolutePath();
  private static final List<Case> CASES = new ArrayList<>();

  /** One spec; {@code airflow} is filled in with the verdict of {@code judge.py}. */
  private record Case(
      String name, Mutation mutation, ObjectNode plan, Validation validation, ObjectNode airflow) {
    boolean airflowRejects() {
      return airflow.has("rejection");
    }

    /**
     * A value with one clear meaning is repaired with a warning, so the file differs from the plan.
     */
    boolean wasConverted() {
      return mutation.expectation() == Expectation.MISTYPED;
    }

    String say(Object what) {
      return name + " (" + mutation.name() + "): " + what;
    }
  }

  private static final Mutation NONE = new Mutation("unchanged", Expectation.HARMLESS, plan -> {});

  @BeforeAll
  static void askAirflow() throws IOException {
    RealParts.prefix();
    Command.of("rm", "-rf", FOLDER).run().successfulOutput();
    Files.createDirectories(FOLDER.resolve("dags"));
    Dice dice = new Dice(SEED);
    RandomPlans plans = new RandomPlans(dice);
    List<ObjectNode> sound = new ArrayList<>();
    while (sound.size() < VALID_SPECS && CASES.size() < 2 * VALID_SPECS) {
      Case made = add(NONE, plans.next(), dice);
      if (made.validation().valid()) {
        sound.add(made.plan());
      }
    }
    for (Mutation mutation : Mutations.all(dice)) {
      for (int turn = 0; turn < TURNS_OF_EACH_MUTATION; turn++) {
        ObjectNode plan = dice.among(sound).deepCopy();
        mutation.change().accept(plan);
        add(mutation, plan, dice);
      }
    }
    judge();
  }

  private static Case add(Mutation mutation, ObjectNode plan, Dice dice) throws IOException {
    String name = "case" + CASES.size();
    String text = SpecWriter.write(plan, dice).toPrettyString();
    Files.writeString(FOLDER.resolve(name + ".json"), text);
    Validation validation = new Validator(Catalog.bundled()).validate(SpecReader.read(text).tree());
    if (validation.valid()) {
      Path folder = FOLDER.resolve("dags").resolve(name);
      write(folder.resolve("generated.py"), CodeGenerator.generate(validation.dag()));
      Path files = folder.resolve(CodeGenerator.filesFolder(validation.dag().id()));
      for (Map.Entry<String, String> file : validation.dag().files().entrySet()) {
        write(files.resolve(file.getKey()), file.getValue());
      }
    }
    Case made = new Case(name, mutation, plan, validation, MAPPER.createObjectNode());
    CASES.add(made);
    return made;
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static void judge() throws IOException {
    ObjectNode question = MAPPER.createObjectNode();
    Catalog.bundled()
        .classes()
        .forEach(type -> question.withObjectProperty("classes").put(type.name(), type.path()));
    for (Case each : CASES) {
      ObjectNode asked = question.withArray("cases").addObject().set("plan", each.plan());
      if (each.validation().valid()) {
        asked.put("file", FOLDER.resolve("dags/" + each.name() + "/generated.py").toString());
      }
    }
    Files.writeString(FOLDER.resolve("question.json"), question.toString());
    Path script = Path.of("src/test/resources/property/judge.py").toAbsolutePath();
    RealParts.python(
            FOLDER, "-B", script, FOLDER.resolve("question.json"), FOLDER.resolve("answer.json"))
        .run()
        .successfulOutput();
    JsonNode verdicts = MAPPER.readTree(FOLDER.resolve("answer.json").toFile());
    for (int index = 0; index < CASES.size(); index++) {
      CASES.get(index).airflow().setAll((ObjectNode) verdicts.get(index));
    }
  }

  @Test
  void theValidSpecsCoverTheCatalog() {
    List<Case> sound = valid().filter(each -> each.mutation().equals(NONE)).toList();
    assertThat(sound).hasSize(VALID_SPECS);
    assertThat(
            sound.stream()
                .flatMap(each -> each.validation().dag().nodes().stream())
                .map(Node::type)
                .collect(Collectors.toSet()))
        .containsAll(RandomPlans.TASKS);
    String plans = sound.stream().map(each -> each.plan().toString()).collect(Collectors.joining());
    List<String> features = new ArrayList<>(Vocabulary.tags());
    features.remove("$expr"); // Among the mutations.
    features.addAll(List.of("expand_kwargs", "teardown", "SmtpNotifier"));
    RandomPlans.TIMETABLES.forEach(type -> features.add(type.name()));
    assertThat(features).allMatch(plans::contains);
  }

  @Test
  void whatIsValidLoadsSerialisesAndRenders() {
    none(
        valid()
            .filter(each -> each.airflow().has("failure"))
            .map(each -> each.say(each.airflow().get("failure"))));
  }

  @Test
  void whatIsValidHasTheIntendedGraphAndValues() {
    none(
        valid()
            .filter(each -> !each.wasConverted() && !each.airflow().path("differences").isEmpty())
            .map(each -> each.say(each.airflow().get("differences"))));
  }

  @Test
  void whatAirflowRejectsIsInvalid() {
    none(
        valid()
            .filter(each -> each.airflowRejects() && !each.wasConverted())
            .map(each -> each.say(each.airflow().get("rejection"))));
  }

  @Test
  void whatAirflowAcceptsIsValid() {
    none(
        CASES.stream()
            .filter(each -> !each.airflowRejects() && !each.validation().valid())
            .filter(each -> !each.validation().findings().get(0).rule().equals(SHOWN_BY_A_RUN))
            .filter(each -> !each.airflow().get("unexamined").asBoolean())
            .filter(
                each ->
                    !Set.of(Expectation.WHEN_RUN, Expectation.MISTYPED)
                        .contains(each.mutation().expectation()))
            .map(each -> each.say(each.validation().findings().get(0))));
  }

  @Test
  void eachMutationDoesWhatItIsMeantTo() {
    Map<String, Boolean> didSo = new TreeMap<>();
    for (Case each : CASES) {
      boolean asMeant =
          switch (each.mutation().expectation()) {
            case HARMLESS -> each.validation().valid();
            case WHEN_RUN -> !each.airflowRejects() && !each.validation().valid();
            case REJECTED, MISTYPED -> each.airflowRejects();
          };
      didSo.merge(each.mutation().name(), asMeant, Boolean::logicalOr);
    }
    none(didSo.keySet().stream().filter(name -> !didSo.get(name)));
  }

  @Test
  void generatedCodePassesRuff() {
    ruff("check", "--extend-select", "AIR", "--output-format", "concise");
  }

  @Test
  void generatedCodeIsStableUnderRuffFormat() {
    ruff("format", "--diff");
  }

  private static void ruff(Object... arguments) {
    Stream<Object> rest = Stream.of("--isolated", "--no-cache", "--no-respect-gitignore", "dags");
    Object[] words =
        Stream.concat(
                Stream.concat(Stream.of(RealParts.program("ruff")), Stream.of(arguments)), rest)
            .toArray();
    Command.Result result = Command.of(words).in(FOLDER).run();
    assertThat(result.err()).doesNotContain("No Python files");
    result.successfulOutput();
  }

  private static Stream<Case> valid() {
    return CASES.stream().filter(each -> each.validation().valid());
  }

  private static void none(Stream<String> faults) {
    assertThat(faults.collect(Collectors.joining("\n"))).as("seed %d", SEED).isEmpty();
  }
}

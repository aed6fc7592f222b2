package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Operation;
import io.autoair.operations.Permission;
import io.autoair.operations.Refusal;
import io.autoair.operations.dags.DeleteDagSpec;
import io.autoair.operations.dags.SaveDagSpec;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random calls and outside edits, beside a model of who has approved what. */
class ApprovalModelTest extends GovernedTest {
  private static final List<Caller> USERS = List.of(ADA, BEN, AUTHOR, REVIEWER, ADMIN);

  private static final int STEPS = 700;

  /** A command to save, or none to delete, on exactly these files after so many deploys. */
  private record Wish(String command, Map<String, String> base, int deploys) {
    Object version() {
      return command.isEmpty() ? base : command;
    }
  }

  private final Map<JsonNode, Wish> proposals = new LinkedHashMap<>();
  private final Map<Wish, Set<Caller>> approvals = new HashMap<>();
  private final Map<Wish, Set<Caller>> reviewers = new HashMap<>();
  private final Map<Object, Set<Caller>> authors = new HashMap<>();
  private int deploys;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void onlyWhatAnotherUserApprovedGoesLive(int seed) throws IOException {
    service = service(GOVERNED);
    Random random = new Random(seed);
    for (int step = 0; step < STEPS; step++) {
      caller = USERS.get(random.nextInt(USERS.size()));
      // New versions keep coming, since in time everyone is an author of the old ones.
      String command = random.nextInt(4) == 0 ? "" : "echo v" + (step / 30 + random.nextInt(2));
      int choice = random.nextInt(20);
      Map<String, String> before = live();
      if (choice == 0) {
        editOutside(random.nextBoolean());
      } else if (choice == 1 && !command.isEmpty()) {
        stage(command);
        assertThat(live()).isEqualTo(before);
      } else if (choice < 12) {
        write(new Wish(command, before, deploys), random);
      } else if (!proposals.isEmpty()) {
        List<JsonNode> known = List.copyOf(proposals.keySet());
        int back = random.nextInt(Math.min(known.size(), choice == 12 ? STEPS : 4));
        review(known.get(known.size() - 1 - back), choice < 19);
        assertThat(live()).isEqualTo(before);
      }
    }
    assertThat(deploys).as("the walk gets somewhere").isGreaterThan(10);
  }

  /** Saving a version where no approval is needed makes one its author too. */
  private void stage(String command) {
    Map<String, Object> arguments =
        new HashMap<>(Map.of("spec", spec("sales", command), "environment", "staging"));
    arguments.put("base_etag", etag(attempt(() -> rest(SaveDagSpec.OPERATION, arguments))));
    arguments.put("confirm", true);
    if (attempt(() -> rest(SaveDagSpec.OPERATION, arguments)).has("version")) {
      of(authors, (Object) command).add(caller);
    }
  }

  private void editOutside(boolean remove) throws IOException {
    if (remove) {
      Files.deleteIfExists(dags.resolve("sales.py"));
    } else if (live().containsKey("sales.dagspec.json")) {
      Folders.write(dags, "sales.py", "# by hand");
    }
  }

  private void write(Wish wish, Random random) throws IOException {
    boolean deletes = wish.command().isEmpty();
    Map<String, Object> arguments = new HashMap<>();
    arguments.put(deletes ? "dag_id" : "spec", deletes ? "sales" : spec("sales", wish.command()));
    boolean overwrites = caller.equals(ADMIN) && random.nextBoolean();
    Operation<?, ?> save = overwrites ? SaveDagSpec.OVERWRITE : SaveDagSpec.OPERATION;
    Operation<?, ?> delete = overwrites ? DeleteDagSpec.DISCARD : DeleteDagSpec.OPERATION;
    Operation<?, ?> operation = deletes ? delete : save;
    String base = etag(attempt(() -> rest(operation, arguments)));
    arguments.put("base_etag", random.nextInt(10) == 0 ? "stale" : base);
    arguments.put("confirm", true);
    Set<Caller> counted = new HashSet<>(of(approvals, wish));
    counted.remove(caller);
    counted.removeAll(of(authors, wish.version()));

    JsonNode result = attempt(() -> rest(operation, arguments));

    if (!live().equals(wish.base())) {
      assertThat(counted).as("who approved %s for %s", wish, caller.name()).isNotEmpty();
      assertThat(caller.permissions()).contains(Permission.DEPLOY);
      assertThat(live())
          .hasSize(deletes ? 0 : 2)
          .allSatisfy((path, text) -> assertThat(text).contains(wish.command()));
      assertThat(history("sales").at("/0/etag")).isEqualTo(result.path("current_etag"));
      of(authors, wish.version()).add(caller);
      deploys++;
    } else if (result.path("status").asText().equals("pending_approval")) {
      assertThat(counted).as("approvals that were passed over").isEmpty();
      assertThat(proposals.put(result.path("proposal_etag"), wish)).isIn(null, wish);
      if (!of(reviewers, wish).contains(caller)) {
        of(authors, wish.version()).add(caller);
      }
    }
  }

  private void review(JsonNode etag, boolean approves) {
    JsonNode proposal = Json.MAPPER.createObjectNode().set("proposal_etag", etag);
    Wish wish = Objects.requireNonNull(proposals.get(etag));
    if (!attempt(() -> approves ? approve(proposal) : reject(proposal, "no")).isMissingNode()) {
      assertThat(caller.permissions()).contains(Permission.SPEC_APPROVE);
      of(reviewers, wish).add(caller);
      if (approves) {
        of(approvals, wish).add(caller);
      } else {
        approvals.remove(wish);
      }
    }
  }

  /** Missing for a refusal. */
  private static JsonNode attempt(Supplier<JsonNode> call) {
    try {
      return call.get();
    } catch (Refusal refusal) {
      assertThat(refusal.kind()).isNotEqualTo(Refusal.Kind.INTERNAL);
      return MissingNode.getInstance();
    }
  }

  private static <K> Set<Caller> of(Map<K, Set<Caller>> users, K key) {
    return users.computeIfAbsent(key, unused -> new HashSet<>());
  }
}

package io.autoair.dagspec.changes;

import static io.autoair.dagspec.Specs.validate;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DagChangesTest {
  private static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

  private static List<String> lines(@Nullable String before, @Nullable String after) {
    return DagChanges.between(
            before == null ? null : validate(before).dag(),
            after == null ? null : validate(after).dag(),
            NOW)
        .lines();
  }

  @Test
  void namesTasksEdgesArgumentsAndLostHistory() {
    String before =
        """
        nodes:
        - {id: pull, operator: BashOperator, args: {bash_command: pull}}
        - {id: load, operator: BashOperator, args: {bash_command: {$output: pull}, execution_timeout: 5m}}
        - {id: old, operator: EmptyOperator, after: load}
        """;
    String after =
        """
        tags: [x]
        nodes:
        - {id: fetch, operator: BashOperator, args: {bash_command: pull}}
        - {id: load, operator: BashOperator, args: {bash_command: {$output: fetch}, execution_timeout: 90}}
        - {id: tell, operator: BashOperator, args: {bash_command: tell}, after: fetch}
        """;
    assertThat(lines(before, before.replace("5m", "300"))).isEmpty();
    assertThat(lines(before, after))
        .containsExactly(
            "Sets 'tags' to [\"x\"].",
            "Removes 'old' (EmptyOperator).",
            "Renames 'pull' to 'fetch'.",
            "Adds 'tell' (BashOperator).",
            "Changes 'execution_timeout' of 'load' from 5m to 1m30s.",
            "'old' no longer waits for 'load'.",
            "'tell' now waits for 'fetch'.",
            "'pull' loses its history: to Airflow, 'fetch' is a new task.",
            "'old' stops running, and new runs no longer show it or its history.");
  }

  @Test
  void countsTheRunsThatStart() {
    String daily = "schedule: '@daily'\nstart_date: 2026-03-01\n";
    String catchup = daily + "catchup: true\n";
    assertThat(lines(null, catchup)).last().asString().endsWith("10 runs start at once.");
    assertThat(lines(daily, catchup))
        .last()
        .asString()
        .endsWith("up to date, no run starts at once; if it has never run, 10 runs start.");
    assertThat(lines(catchup, catchup.replace("@daily", "@hourly")))
        .last()
        .asString()
        .contains("up to date, 12 runs start at once");
    assertThat(lines(null, catchup.replace("2026", "2016")))
        .last()
        .asString()
        .contains("more than 1000");
    assertThat(lines(daily, null)).last().asString().startsWith("No more runs");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "env: {DB_PASS: %s}",
        "doc: 'postgres://u:%s@h/db'",
        "doc: {$expr: '\"%s\"'}",
        "params: {a: [--password, %s]}",
        "params: {a: [{auth: %s}]}",
        "params: {token: {default: %s}}"
      })
  void repeatsNoSecret(String argument) {
    String spec =
        "nodes: [{id: a, operator: BashOperator, args: {bash_command: x, " + argument + "}}]";
    assertThat(lines(spec.replace("%s", "hunter2old"), spec.replace("%s", "hunter2new")))
        .singleElement()
        .asString()
        .startsWith("Changes")
        .doesNotContain("hunter2");
  }

  @Test
  void cutsALongListAndSaysSo() {
    String many =
        IntStream.range(0, 2000)
            .mapToObj(i -> "- {id: t" + i + ", operator: EmptyOperator}\n")
            .collect(Collectors.joining());
    assertThat(lines("nodes: []", "nodes:\n" + many))
        .hasSize(16)
        .last()
        .asString()
        .startsWith("1985 more");
  }
}

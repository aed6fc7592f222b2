package io.autoair.dagspec.preview;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.validation.Validation;
import io.autoair.dagspec.validation.Validator;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviewTest {
  private static final Instant NOW = Instant.parse("2026-03-27T12:00:00Z");
  private static final String ONE_TASK = "\nnodes: [{id: a, operator: EmptyOperator}]";

  static Dag dag(String yaml) {
    Validation validation =
        new Validator(Catalog.bundled()).validate(SpecReader.read("dag_id: d\n" + yaml).tree());
    assertThat(validation.valid()).as("%.500s: %s", yaml, validation.findings()).isTrue();
    return validation.dag();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          '@daily'               => at 00:00, every day (UTC)
          '30 6,18 * * MON-FRI'  => at 06:30 and 18:30, on Monday to Friday (UTC)
          '*/15 9-17 * * *'      => every 15 minutes in hours 9 to 17, every day (UTC)
          '*/45 * * * *'         => at minute 0 and 45 of the hour, every day (UTC)
          '0 0 1,L 1-3 FRI'      => at 00:00, on day 1 and the last day of the month and also on Friday in January to March (UTC)
          '0 0 * * TUE#2'        => at 00:00, on the second Tuesday of the month (UTC)
          '0 0 15W * *'          => at 00:00, on the weekday nearest to day 15 of the month (UTC)
          1h30m                  => every 1 hour 30 minutes
          1d                     => every day
          null                   => only when triggered
          {$expr: 'str()'}       => at times that are known only once Airflow loads the DAG
          {$any: [{$asset: a}, {$all: [{$asset: b}, {$asset: c}]}]} => on an update of a or (b and c)
          """)
  void saysTheScheduleInWords(String schedule, String words) {
    assertThat(Preview.of(dag("schedule: " + schedule + ONE_TASK), NOW, 1).schedule())
        .isEqualTo("Runs " + words + ".");
  }

  @Test
  void listsRunsInTheDagsZoneAndCountsThoseMissed() {
    String spec =
        "schedule: 0 6 * * *\ntimezone: Europe/Berlin\nstart_date: 2026-03-24\ncatchup: true";
    Preview preview = Preview.of(dag(spec + ONE_TASK), NOW, 6);
    assertThat(preview.nextRuns())
        .extracting(Preview.Run::runAfter)
        .hasSize(6)
        .startsWith("2026-03-24T06:00:00+01:00")
        .endsWith("2026-03-29T06:00:00+02:00");
    assertThat(preview.notes().get(0)).startsWith("4 runs are already due");
  }

  @Test
  void listsNoRunsThatCodeWouldDecide() {
    String spec = "schedule: 1h\nstart_date: {$expr: 'datetime(2030, 1, 1)'}";
    Preview preview = Preview.of(dag(spec + ONE_TASK), NOW, 3);
    assertThat(preview.nextRuns()).isEmpty();
    assertThat(preview.notes()).singleElement().asString().contains("code computes start_date");
  }

  @Test
  void drawsGroupsOutputsAndTeardownsWithIdsAsText() {
    Dag dag =
        dag(
            """
            nodes:
              - {id: end, operator: EmptyOperator, setup: true}
              - {id: load, kind: group, after: [end]}
              - {id: __list__, kind: python, group: load, code: 'def f(): return [1]'}
              - {id: a--b, kind: python, group: load, code: 'def g(x): pass', expand: {x: {$output: __list__}}}
              - {id: clean_up, operator: EmptyOperator, teardown: [end], after: [load]}
            """);
    assertThat(Preview.of(dag, NOW, 1).mermaid())
        .isEqualTo(
            """
            flowchart LR
              n0["end<br>EmptyOperator, setup"]
              subgraph n1["load"]
              n2["#95;#95;list#95;#95;<br>python"]
              n3["a#45;#45;b<br>python, mapped"]
              end
              n4["clean_up<br>EmptyOperator, teardown"]
              n0 --> n1
              n2 --> n3
              n1 --> n4
              n0 -.-> n4
            """);
  }

  @Test
  void cutsALargeDagAndSaysSo() throws IOException {
    StringBuilder spec =
        new StringBuilder("schedule: 1m\nnodes:\n- {id: t0, operator: EmptyOperator}\n");
    for (int i = 1; i < 20_000; i++) {
      spec.append("- {id: t%s, operator: EmptyOperator, after: [t%s]}\n".formatted(i, i - 1));
    }
    Preview preview = Preview.of(dag(spec.toString()), NOW, 1000);
    assertThat(new ObjectMapper().writeValueAsBytes(preview)).hasSizeLessThan(20_000);
    assertThat(preview.mermaid()).contains("n99 --> n100", "more not shown");
    assertThat(String.join(" ", preview.notes())).contains("first 25 runs", "of 20000 nodes");
  }
}

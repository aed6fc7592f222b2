package io.autoair.dagspec.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.AirflowScript;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the cron dialect to Airflow's: what it takes, and the times that it then gives. */
class RealCronTest {
  private static final String FORMS = "* * * * N N N,N N-N */S N-N/S N/S N,N-N";
  private static final String FAULTS =
      "? L 24 60 32 13 0 7 -1 */0 5- 1,,2 *,N H 5L LW MONDAY N-N-N */x *-5 1#6 1-5#2 5W,6 L-3 09";
  private static final List<String> PRESETS =
      List.of(
          "@daily",
          "@Hourly",
          "@quarterly",
          "@Quarterly",
          "@annually",
          "@midnight",
          "@reboot",
          " @daily",
          "",
          "0 0 30 2 *",
          "0 0 31 2 1",
          "0 0 29 2 *",
          " 0\t6 * * *\n",
          "* * * *");

  private final Random random = new Random(1);

  record Case(String expression, String moment) {}

  @Test
  void agreesOnValidityAndTimes(@TempDir Path home) throws IOException {
    List<Case> cases =
        Stream.concat(PRESETS.stream(), Stream.generate(this::expression))
            .limit(Integer.getInteger("cases", 2500))
            .map(expression -> new Case(expression, moment().toString()))
            .toList();
    JsonNode verdicts = AirflowScript.answer(getClass(), "cron_verdicts.py", home, cases);

    List<String> disagreements = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      JsonNode real = verdicts.get(i);
      String theirs =
          real.has("error")
              ? "refused"
              : times(real.get("next")) + " " + times(real.get("previous"));
      String ours = verdict(cases.get(i));
      if (!ours.equals(theirs)) {
        disagreements.add(cases.get(i) + "\n  Airflow: " + real + "\n  ours: " + ours + "\n");
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(verdicts.findValues("error")).hasSizeBetween(cases.size() / 10, cases.size() / 2);
  }

  private static String verdict(Case given) {
    try {
      Cron cron = Cron.parse(given.expression());
      assertThat(CronWords.of(cron)).isNotBlank();
      LocalDateTime start = LocalDateTime.parse(given.moment());
      return three(start, cron::next) + " " + three(start, cron::previous);
    } catch (InvalidCronException refused) {
      return "refused";
    }
  }

  private static List<LocalDateTime> three(LocalDateTime start, UnaryOperator<LocalDateTime> step) {
    return Stream.iterate(start, Objects::nonNull, step).skip(1).limit(3).toList();
  }

  private static List<LocalDateTime> times(JsonNode array) {
    return array.valueStream().map(time -> LocalDateTime.parse(time.asText())).toList();
  }

  private LocalDateTime moment() {
    return LocalDateTime.of(2026, 1, 1, 0, 0).plusSeconds(30L * random.nextInt(4_000_000));
  }

  private String expression() {
    int count = random.nextInt(6) > 0 ? 5 : 6 + random.nextInt(2);
    List<String> texts = new ArrayList<>();
    for (CronField field : List.of(CronField.values()).subList(0, count)) {
      String special =
          switch (field) {
            case DAY -> " * * L N,L NW WN N-L ? 1-31";
            case MONTH -> " * * JAN mar-Oct NOV-FEB/2";
            case WEEKDAY ->
                " * * SUN mon-fri FRI-MON N#2 fri#5 LN 1#1,L5 1,2#2 MON-WED#3 ? 5-7 0-7 0-6";
            default -> "";
          };
      String[] forms = (random.nextInt(15) == 0 ? FAULTS : FORMS + special).split(" ", -1);
      StringBuilder text = new StringBuilder();
      String form = forms[random.nextInt(forms.length)];
      boolean named = form.matches(".*[A-Za-z]{3}.*");
      for (int i = 0; i < form.length(); i++) {
        char part = form.charAt(i);
        text.append(
            switch (named ? ' ' : part) {
              case 'N' -> String.valueOf(field.min + random.nextInt(field.size()));
              case 'S' -> String.valueOf(1 + random.nextInt(random.nextBoolean() ? 5 : 40));
              default -> String.valueOf(part);
            });
      }
      texts.add(text.toString());
    }
    return String.join(" ", texts);
  }
}

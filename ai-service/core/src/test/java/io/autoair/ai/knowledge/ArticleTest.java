package io.autoair.ai.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.ai.knowledge.Article.Section;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ArticleTest {
  @Test
  void headingsMakeSectionsButCommentsInCodeDoNot() {
    Article article =
        Article.of(
            "notes",
            "\uFEFF# Notes\r\n\r\nFirst. Second.\r\n\r\n## Who's `on` call?\r\n\r\n```sh\r\n# ask\r\n```\r\n");

    assertThat(article.title()).isEqualTo("Notes");
    assertThat(article.sections())
        .map(Section::name)
        .containsExactly("notes", "notes#whos-on-call");
    assertThat(article.sections().get(0).lead()).isEqualTo("First.");
    assertThat(article.sections().get(1).text()).contains("# ask");
  }

  @Test
  void aLongSectionComesInPartsThatLoseNothing() {
    String text = "a row of the table\n".repeat(300).strip();

    List<Section> parts = Article.of("rows", text).sections();

    assertThat(parts).map(Section::name).containsExactly("rows", "rows:2", "rows:3");
    assertThat(parts.stream().map(Section::text).collect(Collectors.joining())).isEqualTo(text);
  }

  @Test
  void deepNestingOverflowsNothing() {
    assertThat(Article.of("deep", ">".repeat(20_000) + "*a ".repeat(20_000)).sections())
        .isNotEmpty();
  }
}

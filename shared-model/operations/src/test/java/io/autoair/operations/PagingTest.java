package io.autoair.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PagingTest {
  private record Asked(Integer offset, Integer limit) implements Paged {}

  private static final List<String> LETTERS = List.of("a", "b", "c", "d", "e");

  @Test
  void nextOffsetIsAbsentOnlyOnTheLastPage() {
    assertThat(Page.of(LETTERS, new Asked(null, null), 2))
        .isEqualTo(new Page<>(List.of("a", "b"), 0, 2, 2, 5));
    assertThat(Page.of(LETTERS, new Asked(3, 2), 9))
        .isEqualTo(new Page<>(List.of("d", "e"), 3, 2, null, 5));
  }

  @Test
  void extremeWindowsAreSafe() {
    assertThat(Page.of(LETTERS, new Asked(1, 0), 2).items()).hasSize(4);
    assertThat(Page.of(LETTERS, new Asked(1, Integer.MAX_VALUE), 2).items()).hasSize(4);
    assertThat(Page.of(LETTERS, new Asked(99, 1), 2).items()).isEmpty();
    assertThatThrownBy(() -> Page.of(LETTERS, new Asked(-1, 1), 2))
        .hasMessage("offset: -1 is negative; use 0 or more");
  }

  @Test
  void textIsCutAtLineEndsAndNeverInsideACharacter() {
    List<String> pages = new ArrayList<>();
    for (Integer offset = 0; offset != null; ) {
      TextPage page = TextPage.of("ab\ncd\nefg😀h", new Asked(offset, 4));
      pages.add(page.text());
      offset = page.nextOffset();
    }
    assertThat(pages).containsExactly("ab\n", "cd\n", "efg😀", "h");
  }
}

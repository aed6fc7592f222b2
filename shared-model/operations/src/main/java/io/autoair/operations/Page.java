package io.autoair.operations;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Part of a list. */
public record Page<T>(
    List<T> items,
    int offset,
    int limit,
    @Doc("The offset of the next page; absent on the last") @Nullable Integer nextOffset,
    int total) {

  public static <T> Page<T> of(List<T> all, Paged input, int defaultLimit) {
    Window window = Window.of(input, defaultLimit, all.size());
    return new Page<>(
        all.subList(window.start(), window.end()),
        window.offset(),
        window.limit(),
        window.next(window.end()),
        all.size());
  }

  /** Converts this page's items alone, so that a long list costs one page of work. */
  public <R> Page<R> map(Function<? super T, R> convert) {
    return new Page<>(items.stream().<R>map(convert).toList(), offset, limit, nextOffset, total);
  }
}

package io.autoair.dagspec.jinja;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One use of a variable that the template does not define itself.
 *
 * @param chain the variable, then the attributes and literal keys read from it
 * @param tested whether a missing last link is harmless, as before {@code | default}
 * @param conditional whether a rendering can succeed without needing the value
 * @param called whether the last link is called
 */
public record Reference(List<Word> chain, boolean tested, boolean conditional, boolean called) {
  public Word variable() {
    return chain.get(0);
  }

  /** The chain up to and including this link, such as {@code params.table}. */
  public String dotted(int link) {
    return chain.subList(0, link + 1).stream().map(Word::text).collect(Collectors.joining("."));
  }
}

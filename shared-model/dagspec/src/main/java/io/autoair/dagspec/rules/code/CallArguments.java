package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.LinkedHashMap;
import java.util.Map;

/** The arguments of a call in code, and whether {@code *} or {@code **} may add more. */
record CallArguments(int positional, Map<String, Syntax> keywords, boolean open) {
  static CallArguments of(Syntax call) {
    int positional = 0;
    boolean open = false;
    Map<String, Syntax> keywords = new LinkedHashMap<>();
    for (int i = 1; i < call.size(); i++) {
      Syntax argument = call.child(i);
      if (argument.is(SyntaxKind.STARRED) || argument.is(SyntaxKind.KEYWORD, "")) {
        open = true;
      } else if (argument.is(SyntaxKind.KEYWORD)) {
        keywords.put(argument.name(), argument);
      } else {
        positional++;
      }
    }
    return new CallArguments(positional, keywords, open);
  }
}

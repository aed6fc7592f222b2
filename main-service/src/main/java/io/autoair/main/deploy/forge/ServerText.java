package io.autoair.main.deploy.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.main.deploy.RemoteFailure;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.GitSettings;
import java.util.Base64;

/** Messages about a git server or a forge, which may quote its own words. */
public final class ServerText {
  private static final int CHARACTERS = 400;

  private ServerText() {}

  /** In {@code fix}, {@code @.} stands for the target's section of the configuration. */
  public static Refusal refusal(String cause, String fix, GitSettings settings) {
    return new RemoteFailure(cause, fix.replace("@.", settings.section() + "."));
  }

  /** One short line, without the token: a proxy or a hook may repeat the request's headers. */
  public static String of(String said, GitSettings settings) {
    String token = settings.token();
    String text = said;
    if (token != null) {
      byte[] basic = (settings.tokenUser() + ":" + token).getBytes(UTF_8);
      text = said.replace(token, "***").replace(Base64.getEncoder().encodeToString(basic), "***");
    }
    return Wording.cut(Wording.line(text), CHARACTERS);
  }
}

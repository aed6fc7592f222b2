package io.autoair.main.deploy.git;

import io.autoair.main.deploy.forge.ServerText;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.runtime.configuration.GitSettings;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.jgit.errors.NoRemoteRepositoryException;

/** What went wrong with the remote, and the setting that mends it. JGit tells it in words alone. */
record GitFailures(GitSettings settings) {
  Refusal of(Exception failure) {
    String said = String.valueOf(failure.getMessage()).replace(settings.url() + ": ", "");
    Throwable cause = failure.getCause();
    if (cause != null && !said.contains(String.valueOf(cause.getMessage()))) {
      said += ": " + cause.getMessage();
    }
    if (has(said, "server key|host key")) {
      return refusal(
          "has an SSH host key that is unknown or has changed",
          "check its fingerprint, and add the key to the file that @.known_hosts names");
    }
    if (has(said, "cannot log in|no more authentication")) {
      return refusal(
          "did not accept the SSH key",
          "set @.ssh_key to a private key with no passphrase that may write to the repository");
    }
    if (has(said, "authentication|not authorized|not permitted")) {
      return refusal(
          settings.token() == null ? "needs a token" : "did not accept the token",
          "set @.token to one that has not expired and may write to the repository");
    }
    if (failure instanceof NoRemoteRepositoryException) {
      return refusal(
          "is no repository, or is hidden from this token or key", "check @.url and its access");
    }
    return refusal(
        "cannot be reached (" + ServerText.of(said, settings) + ")",
        has(said, "secure connection|certif")
            ? "add its certificate's authority to Java's trust store"
            : "call again when it is back, or correct @.url");
  }

  Refusal noBranch(List<String> others) {
    return refusal(
        "has no branch " + Choices.quote(settings.branch()),
        "create it, or correct @.branch: " + Choices.advice(settings.branch(), others));
  }

  Refusal noFirstCommit() {
    return refusal(
        "is empty, so a pull request has nothing to merge into",
        "push a first commit to " + Choices.quote(settings.branch()));
  }

  /** Whether no second try can succeed. */
  static boolean isByRule(String rejection) {
    return has(rejection, "GH006|GH013|protected branch");
  }

  Refusal rejected(String branch, String rejection) {
    String said = " (" + ServerText.of(rejection, settings) + ")";
    return isByRule(rejection) && branch.equals(settings.branch())
        ? refusal(
            "protects the branch " + Choices.quote(branch) + said,
            "set @.mode to pr, or let AutoAir's account push to it")
        : refusal(
            "refused the push to " + Choices.quote(branch) + said,
            "ask the repository's owner to allow it, and call again");
  }

  Refusal busy() {
    return refusal("is too busy with other pushes, and nothing was written", "call again");
  }

  private Refusal refusal(String cause, String fix) {
    return ServerText.refusal(settings.url() + " " + cause, fix, settings);
  }

  private static boolean has(String text, String words) {
    return Pattern.compile(words, Pattern.CASE_INSENSITIVE).matcher(text).find();
  }
}

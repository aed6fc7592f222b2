package io.autoair.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** A child process that runs to its end, with its output kept. */
public final class Command {
  /** What a finished process left. */
  public record Result(int exitCode, String out, String err) {
    /** Returns standard output, or fails with everything that the process printed. */
    public String successfulOutput() {
      if (exitCode != 0) {
        throw new AssertionError("exit code " + exitCode + "\n" + out + "\n" + err);
      }
      return out;
    }
  }

  private final ProcessBuilder builder;
  private String input = "";
  private Duration timeout = Duration.ofMinutes(10);

  private Command(ProcessBuilder builder) {
    this.builder = builder;
  }

  public static Command of(Object... words) {
    return new Command(new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList()));
  }

  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  public Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  public Command input(String text) {
    input = text;
    return this;
  }

  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  public Result run() {
    try {
      Path in = Files.writeString(Files.createTempFile("autoair", ".in"), input);
      Path out = Files.createTempFile("autoair", ".out");
      Path err = Files.createTempFile("autoair", ".err");
      try {
        builder.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
        Process process = builder.start();
        if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
          process.descendants().forEach(ProcessHandle::destroyForcibly);
          process.destroyForcibly();
          throw new AssertionError(builder.command() + " ran past " + timeout + "\n" + text(err));
        }
        return new Result(process.exitValue(), text(out), text(err));
      } finally {
        Files.delete(in);
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}

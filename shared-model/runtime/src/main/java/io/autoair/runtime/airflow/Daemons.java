package io.autoair.runtime.airflow;

import java.util.concurrent.ThreadFactory;

/** Threads that never keep a command from ending. */
public final class Daemons {
  private Daemons() {}

  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}

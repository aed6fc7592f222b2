package io.autoair.runtime.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.autoair.operations.CallContext;
import io.autoair.operations.Caller;
import org.junit.jupiter.api.Test;

class RunningCallsTest {
  private static final Caller OWNER = Caller.local("owner");
  private static final IntNode ID = IntNode.valueOf(7);

  private final RunningCalls running = new RunningCalls();
  private final CallContext call = new CallContext();

  @Test
  void onlyItsOwnCallerCancelsACall() {
    running.add(call, OWNER, ID);
    running.cancel(Caller.local("other"), ID);
    running.cancel(OWNER, TextNode.valueOf("7"));
    assertThat(call.isCancelled()).isFalse();
    running.cancel(OWNER, ID);
    assertThat(call.isCancelled()).isTrue();
  }

  @Test
  void anIdThatTwoClientsShareCancelsNeither() {
    CallContext second = new CallContext();
    running.add(call, OWNER, ID);
    running.add(second, OWNER, ID);
    running.cancel(OWNER, ID);
    assertThat(call.isCancelled() || second.isCancelled()).isFalse();
  }
}

package io.autoair.main.airflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.operations.CallContext;
import io.autoair.runtime.mcp.McpEndpoint;
import io.autoair.runtime.mcp.StdioTransport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class SlowAirflowTest extends FakeAirflowTest {
  private static String request(int id, String tool, String arguments) {
    return json(
            "{'jsonrpc':'2.0','id':%d,'method':'tools/call','params':{'name':'%s','arguments':%s}}"
                .formatted(id, tool, arguments))
        + "\n";
  }

  @Test
  void stuckCallsAreLimitedAndHoldUpNoOtherTool() throws IOException {
    CountDownLatch twoReplies = new CountDownLatch(2);
    airflow.on(
        "GET /variables",
        request -> {
          twoReplies.await();
          request.json(200, Map.of("variables", List.of()));
        });
    StringBuilder requests = new StringBuilder();
    for (int id = 0; id <= CallLimit.AT_ONCE; id++) {
      requests.append(request(id, "list_variables", "{}"));
    }
    requests.append(request(-1, "validate_dag_spec", "{'spec':{'dag_id':'shop'}}"));
    ByteArrayOutputStream replies =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            twoReplies.countDown();
          }
        };
    new StdioTransport(new McpEndpoint(service), caller, new PrintStream(replies, false, UTF_8))
        .serve(new ByteArrayInputStream(requests.toString().getBytes(UTF_8)));

    List<String> lines = replies.toString(UTF_8).lines().toList();
    assertThat(String.join("", lines.subList(0, 2))).contains("\"valid\"", "Airflow already");
    assertThat(lines).filteredOn(line -> line.contains("\"items\"")).hasSize(CallLimit.AT_ONCE);
  }

  @Test
  void aWaitReportsProgressAndEndsWhenItIsCancelled() {
    run.put("state", "running");
    CallContext context = new CallContext();
    context.listen(progress -> context.cancel());
    assertThat(context.run(() -> refusal("list_dag_runs", "{'dag_id':'shop','wait_seconds':5}")))
        .contains("cancelled");
  }
}

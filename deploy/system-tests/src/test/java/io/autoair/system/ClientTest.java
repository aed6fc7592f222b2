package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.operations.Operation;
import io.autoair.operations.OperationTable;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientTest {
  @TempDir Path folder;

  @Test
  void bothTransportsOfferTheTable() {
    AutoAir autoair = new AutoAir(folder);
    try (Served served = autoair.serve();
        Agent http = served.agent();
        Agent stdio = autoair.stdio()) {
      assertThat(http.client().listTools().tools())
          .isEqualTo(stdio.client().listTools().tools())
          .map(Tool::name)
          .isEqualTo(OperationTable.all().operations().stream().map(Operation::name).toList());
    }
  }
}

package io.autoair.runtime.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.operations.Caller;
import io.autoair.operations.Feature;
import io.autoair.operations.Json;
import io.autoair.operations.OperationTable;
import io.autoair.operations.Permission;
import io.autoair.operations.Refusal;
import io.autoair.operations.catalog.GetDagspecSchema;
import io.autoair.operations.catalog.GetOperatorSchema;
import io.autoair.operations.catalog.ListNodeKinds;
import io.autoair.operations.catalog.ListNotifiers;
import io.autoair.operations.catalog.ListOperators;
import io.autoair.operations.catalog.SearchKnowledge;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.dispatch.Policy;
import io.autoair.runtime.search.Topic;
import io.autoair.runtime.search.TopicSource;
import io.autoair.testing.Snapshot;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogToolsTest {
  private static final class OneDag implements TopicSource {
    @Override
    public Permission permission() {
      return Permission.SPEC_READ;
    }

    @Override
    public List<Topic> topics(Caller caller) {
      return List.of(new Topic("dag", "payroll_export", "Pays people", "get_dag_spec", "", ""));
    }
  }

  private static final Dispatcher TOOLS = tools();

  private static Dispatcher tools() {
    Handlers handlers = new Handlers();
    new CatalogTools(Catalog::bundled, List.of(new OneDag())).bind(handlers);
    OperationTable table =
        new OperationTable(
            List.of(
                SearchKnowledge.OPERATION,
                ListOperators.OPERATION,
                ListNotifiers.OPERATION,
                ListNodeKinds.OPERATION,
                GetDagspecSchema.OPERATION,
                GetOperatorSchema.OPERATION),
            List.of(ListOperators.RESOURCE, GetOperatorSchema.RESOURCE));
    return new Dispatcher(table, handlers, new Policy(EnumSet.allOf(Feature.class), true));
  }

  @ParameterizedTest
  @CsvSource({
    "run a shell command, BashOperator",
    "wait for a file to arrive, FileSensor",
    "postgres query, SQLExecuteQueryOperator",
    "wait for another dag, ExternalTaskSensor",
    "start another dag, TriggerDagRunOperator",
    "manual approval, ApprovalOperator",
    "email alert on failure, SmtpNotifier",
    "sqlcheckoperator, SQLCheckOperator",
    "PythonOperator, PythonOperator",
    "DummyOperator, EmptyOperator",
    "BashOpertor, BashOperator",
    "statements kept as written, code",
    "payroll, payroll_export",
  })
  void theBestMatchComesFirst(String query, String best) {
    assertThat(search(Caller.local(), query)).first().isEqualTo(best);
  }

  @Test
  void savedDagsAreFoundOnlyByThoseWhoMayReadThem() {
    assertThat(search(Caller.local(), "payroll")).isNotEmpty();
    assertThat(search(new Caller("guest", Set.of(Permission.BUILDER_USE)), "payroll")).isEmpty();
  }

  @Test
  void aQueryHasNoSyntaxAndABoundedSize() {
    assertThat(search(Caller.local(), "name:(\"bash* AND ~ [")).contains("BashOperator");
    assertThat(search(Caller.local(), "zzzzqqqq")).isEmpty();
    String manyWords =
        IntStream.range(0, 300).mapToObj(n -> "sq" + n).collect(Collectors.joining(" "));
    assertThat(search(Caller.local(), manyWords)).isNotEmpty();
    assertThatThrownBy(() -> search(Caller.local(), " "))
        .hasMessageContaining("query: it is empty");
  }

  @Test
  void listsFilterByKindAndProvider() {
    JsonNode sensors = call("list_operators", "{'kind': 'sensor', 'provider': 'common.sql'}");
    assertThat(sensors.findValuesAsText("name")).containsExactly("SqlSensor");
    assertThat(call("list_notifiers", "{}").findValuesAsText("name"))
        .containsExactly("SmtpNotifier");
    assertThat(call("list_operators", "{}").findValuesAsText("name"))
        .contains("BashOperator", "FileSensor", "@task.branch")
        .doesNotContain("DAG");
  }

  @Test
  void theFormatIsDescribedByExampleAndBySchema() {
    assertThat(call("list_node_kinds", "{}").findValuesAsText("kind")).contains("python", "group");
    assertThat(call("get_dagspec_schema", "{}").at("/schema/properties").has("nodes")).isTrue();
  }

  @Test
  void everyBundledEntryHasASummaryAndASchemaUnderItsListedName() {
    JsonNode all = Json.MAPPER.valueToTree(TOOLS.read(Caller.local(), "autoair://operators"));
    assertThat(all.get("items")).hasSizeGreaterThan(70);
    for (JsonNode item : all.get("items")) {
      for (String key : List.of("name", "path")) {
        String address = "autoair://operators/" + item.get(key).asText() + "/schema";
        JsonNode schema = Json.MAPPER.valueToTree(TOOLS.read(Caller.local(), address));
        assertThat(schema.get("path")).isEqualTo(item.get("path"));
        assertThat(schema.path("summary").asText()).as(address).endsWith(".");
      }
    }
  }

  @Test
  void aSchemaLeavesOutWhatEveryTaskHasUnlessAsked() {
    JsonNode own = call("get_operator_schema", "{'operator': 'BashOperator'}");
    Snapshot.check("bash-operator.json", own.toPrettyString() + "\n");
    JsonNode all = call("get_operator_schema", "{'operator': '@task', 'include_inherited': true}");
    assertThat(all.get("parameters").findValuesAsText("name")).contains("retries");
  }

  @ParameterizedTest
  @CsvSource({
    "BashOperater, did you mean 'BashOperator'",
    "airflow.operators.dummy.DummyOperator, standard.operators.empty.EmptyOperator",
    "airflow.providers.common.sql.operators.analytics.AnalyticsOperator, datafusion",
    "S3KeySensor, AUTOAIR_AIRFLOW_PYTHON",
  })
  void anUnknownNameGetsTheWayOn(String name, String advice) {
    assertThatThrownBy(() -> call("get_operator_schema", "{'operator': '" + name + "'}"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(advice);
  }

  private static List<String> search(Caller caller, String query) {
    return TOOLS
        .call(caller, SearchKnowledge.OPERATION, new SearchKnowledge.Input(query, null, null))
        .map(SearchKnowledge.Hit::name)
        .items();
  }

  private static JsonNode call(String tool, String arguments) {
    JsonNode input = Json.read("arguments", arguments.replace('\'', '"'));
    return Json.MAPPER.valueToTree(TOOLS.call(Caller.local(), tool, input));
  }
}

package io.autoair.dagspec.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.dagspec.catalog.ValueType.Kind;
import org.junit.jupiter.api.Test;

class CatalogTest {
  private final Catalog catalog = Catalog.bundled();

  @Test
  void findsAClassByShortNamePathAndAlias() {
    assertThat(catalog.named("Asset"))
        .hasSize(1)
        .isEqualTo(catalog.named("airflow.sdk.Asset"))
        .isEqualTo(catalog.named("airflow.sdk.definitions.asset.Asset"));
    assertThat(catalog.named("python")).isEmpty();
  }

  @Test
  void offersNoBaseThatCannotRun() {
    assertThat(catalog.classes())
        .extracting(CatalogClass::name)
        .contains("EmptyOperator", "WaitSensor", "BranchPythonOperator")
        .doesNotContain("BaseBranchOperator", "BaseSQLOperator", "DecoratedSensorOperator");
  }

  @Test
  void leavesOutWhatASubclassSupplies() {
    assertThat(named("ApprovalOperator").parameters())
        .containsKeys("subject", "retries")
        .doesNotContainKeys("options", "multiple", "task_id", "dag");
    assertThat(named("HITLEntryOperator").parameters().get("options").required()).isFalse();
    assertThat(named("HITLOperator").parameters().get("options").required()).isTrue();
  }

  @Test
  void aDecoratorTakesItsOperatorsArgumentsExceptTheFunction() {
    assertThat(catalog.decorator("bash").parameters())
        .containsKeys("env", "multiple_outputs")
        .doesNotContainKeys("bash_command", "python_callable", "op_kwargs");
    assertThat(catalog.decorator("sensor").parameters()).doesNotContainKey("multiple_outputs");
  }

  @Test
  void knowsTypesThatOnlyATypeCheckerSees() {
    ValueType callback = catalog.baseOperator().parameters().get("on_failure_callback").type();
    assertThat(callback.forms())
        .extracting(ValueType.Form::kind)
        .containsExactlyInAnyOrder(Kind.NONE, Kind.CALLABLE, Kind.LIST);
    assertThat(named("FileSensor").parameters().get("mode").type().form(Kind.CHOICE).choices())
        .containsExactly("poke", "reschedule");
  }

  @Test
  void refusesOtherTextWithTheCauseAndTheFix() {
    assertThatThrownBy(() -> Catalog.parse("{\n\"format_version\": "))
        .hasMessageContainingAll("not valid JSON at line 2", "autoair catalog");
    assertThatThrownBy(() -> Catalog.parse("{\"format_version\": 7}"))
        .hasMessageContaining("format 7");
    assertThatThrownBy(() -> Catalog.parse("[]")).hasMessageContaining("lacks 'format_version'");
  }

  @Test
  void readsAFileSavedOnWindows() {
    String json = PackagedText.of(Catalog.class, "bundled.json");
    assertThat(Catalog.parse("\uFEFF" + json.replace("\n", "\r\n")).classes())
        .isEqualTo(catalog.classes());
  }

  private CatalogClass named(String name) {
    return catalog.named(name).get(0);
  }
}

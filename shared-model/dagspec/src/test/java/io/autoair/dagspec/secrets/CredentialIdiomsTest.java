package io.autoair.dagspec.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialIdiomsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "password: str = \"@\"",
        "os.environ[\"DB_PASSWORD\"] = \"@\"",
        "os.getenv(\"API_TOKEN\", \"@\")",
        "Variable.get('api_key', default='@')",
        "DB_PASSWORD     = \"@\"",
        "get(url, auth=(\"etl\", \"@\"))",
        "smtp.login(user, \"@\")",
        "run([\"psql\", \"--password\", \"@\"])",
        "curl -s -u etl:@ host",
        "mysql -u root -p@",
        "sshpass -p \"a @\" ssh",
        "CREATE USER a WITH PASSWORD '@'",
        "create user b identified by '@'"
      })
  void aValueIsFoundByTheCodeAroundIt(String idiom) {
    String code = idiom.replace("@", "swordfish");

    assertThat(CredentialIdioms.find(code))
        .extracting(hit -> code.substring(hit.start(), hit.end()))
        .singleElement()
        .asString()
        .endsWith("swordfish");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "columns = [\"password\", \"email\"]",
        "curl -u etl:$ETL_PASSWORD host",
        "CREATE USER a PASSWORD '{{ var.value.pw }}'",
        "mysql -p warehouse",
        "os.getenv(\"API_TOKEN\", \"\")",
        "docker run -u 1000:1000 image",
        "bypass = \"always\""
      })
  void codeThatHoldsNoValueIsLeftAlone(String code) {
    assertThat(CredentialIdioms.find(code)).isEmpty();
  }
}

package io.autoair.main.saving;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.dagspec.model.Dag;
import io.autoair.main.deploy.Content;
import io.autoair.runtime.authoring.SpecJson;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The texts that a valid spec is saved as. */
record Rendering(String dagId, String code, String spec, Map<String, String> files) {
  static Rendering of(Dag dag, ObjectNode spec) {
    return new Rendering(dag.id(), CodeGenerator.generate(dag), SpecJson.file(spec), dag.files());
  }

  SortedMap<String, Content> at(DagPaths paths) {
    SortedMap<String, Content> all = new TreeMap<>();
    all.put(paths.code(), Content.of(code));
    all.put(paths.spec(), Content.of(spec));
    files.forEach((path, text) -> all.put(paths.filesFolder() + "/" + path, Content.of(text)));
    return all;
  }
}

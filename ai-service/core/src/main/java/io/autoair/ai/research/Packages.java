package io.autoair.ai.research;

import io.autoair.dagspec.finding.Spelling;
import io.autoair.operations.Page;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.operations.research.GetPackageInfo;
import io.autoair.operations.research.ListInstalledPackages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The installed distributions, from the metadata that their installer left. */
final class Packages {
  private static final int ITEMS = 50;
  private static final int MOST_LISTED = 100;
  private static final Pattern INFO = Pattern.compile("([^-]+)(-.*)?\\.(dist|egg)-info");
  private static final Pattern SEPARATORS = Pattern.compile("[-_.]+");
  private static final Pattern FIELD = Pattern.compile("(?m)^([\\w-]+): *(.*)$");
  private static final Pattern MODULE =
      Pattern.compile("(?m)^(?:([\\w/]+)/__init__\\.py|(\\w+)\\.py),");

  private record Installed(Folder folder, String entry) {
    String metadata() {
      return entry + (entry.endsWith(".dist-info") ? "/METADATA" : "/PKG-INFO");
    }
  }

  /** The fields before the README. */
  private record Header(Map<String, List<String>> fields) {
    static Header of(Installed installed) {
      String text = installed.folder().read(installed.metadata()).orElse("");
      Map<String, List<String>> fields = new HashMap<>();
      for (Matcher field = FIELD.matcher(text.split("\n\n", 2)[0]); field.find(); ) {
        String name = field.group(1).toLowerCase(Locale.ROOT);
        fields.computeIfAbsent(name, unused -> new ArrayList<>()).add(field.group(2));
      }
      return new Header(fields);
    }

    Stream<String> all(String name) {
      return fields.getOrDefault(name, List.of()).stream();
    }

    String one(String name) {
      return all(name).findFirst().orElse("");
    }
  }

  private final SortedMap<String, Installed> byName = new TreeMap<>();

  /** As on Python's path, the first folder that has a package wins. */
  Packages(List<Folder> folders) {
    for (Folder folder : folders) {
      for (String entry : folder.entries()) {
        Matcher info = INFO.matcher(entry);
        if (info.matches()) {
          byName.putIfAbsent(normal(info.group(1)), new Installed(folder, entry));
        }
      }
    }
  }

  static boolean areIn(Folder folder) {
    return folder.entries().stream().anyMatch(entry -> entry.endsWith(".dist-info"));
  }

  Page<ListInstalledPackages.Item> list(ListInstalledPackages.Input input) {
    String part = normal(Objects.requireNonNullElse(input.query(), ""));
    return Page.of(byName.keySet().stream().filter(n -> n.contains(part)).toList(), input, ITEMS)
        .map(
            name -> {
              Header header = Header.of(find(name));
              return new ListInstalledPackages.Item(
                  name, header.one("version"), header.one("summary"));
            });
  }

  GetPackageInfo.Output info(String name) {
    Installed installed = find(name);
    Header header = Header.of(installed);
    return new GetPackageInfo.Output(
        normal(name),
        header.one("version"),
        header.one("summary"),
        header.one("requires-python"),
        header.all("requires-dist").filter(need -> !need.contains("extra ==")).toList(),
        shortened(header.all("provides-extra").toList()),
        Stream.concat(header.all("home-page"), header.all("project-url")).toList(),
        shortened(modules(installed)),
        installed.folder().label() + installed.metadata());
  }

  /** The outermost packages that it installed: a provider's lies deep inside Airflow's. */
  private static List<String> modules(Installed installed) {
    String files = installed.folder().read(installed.entry() + "/RECORD").orElse("");
    Set<String> all = new TreeSet<>();
    for (Matcher file = MODULE.matcher(files); file.find(); ) {
      all.add(Objects.requireNonNullElse(file.group(1), file.group(2)).replace('/', '.'));
    }
    List<String> outermost = new ArrayList<>();
    for (String module : all) {
      if (outermost.stream().noneMatch(outer -> module.startsWith(outer + "."))) {
        outermost.add(module);
      }
    }
    return outermost;
  }

  private static List<String> shortened(List<String> all) {
    return all.size() <= MOST_LISTED
        ? all
        : Stream.concat(
                all.stream().limit(MOST_LISTED),
                Stream.of("... and " + (all.size() - MOST_LISTED) + " more"))
            .toList();
  }

  private Installed find(String name) {
    Installed installed = byName.get(normal(name));
    if (installed == null) {
      throw new Refusal(
          Refusal.Kind.NOT_FOUND,
          "name",
          "no package named " + Choices.quote(name) + " is installed",
          Spelling.nearest(normal(name), byName.keySet())
              .map(nearest -> "did you mean '" + nearest + "'?")
              .orElse("look for part of its name with list_installed_packages"));
    }
    return installed;
  }

  /** The spelling under which Python's packaging compares names. */
  private static String normal(String name) {
    return SEPARATORS.matcher(name.strip().toLowerCase(Locale.ROOT)).replaceAll("-");
  }
}

package io.autoair.dagspec.templates;

import static io.autoair.dagspec.finding.Severity.ERROR;
import static io.autoair.dagspec.finding.Severity.WARNING;

import io.autoair.dagspec.finding.Rule;

/** The mistakes in an operator template, and in a node that uses one. */
final class TemplateRules {
  static final Rule INVALID =
      new Rule(
          "invalid-operator-template",
          ERROR,
          "The operator template is not well formed, or is not the published one.");
  static final Rule UNKNOWN =
      new Rule(
          "unknown-operator-template", ERROR, "The node names no version of an operator template.");
  static final Rule UNLISTED =
      new Rule(
          "unlisted-operator-template",
          WARNING,
          "The library does not offer this operator template now, so its pinned version is used.");
  static final Rule LOCKED =
      new Rule(
          "locked-argument",
          ERROR,
          "The operator template sets this argument, and a node may not.");
  static final Rule INPUT =
      new Rule(
          "operator-template-input",
          ERROR,
          "An input of the operator template is missing, misspelt or of the wrong kind.");

  private TemplateRules() {}
}

package io.autoair.dagspec.rules.jinja;

/** Looks for one family of mistakes in a template that parses. */
interface TemplateCheck {
  void check(Rendering rendering);
}

package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.rules.RuleCasesContract;

class JinjaChecksTest extends RuleCasesContract {}

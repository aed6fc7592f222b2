package io.autoair.dagspec.rules.schedule;

import io.autoair.dagspec.rules.RuleCasesContract;

class ScheduleChecksTest extends RuleCasesContract {}

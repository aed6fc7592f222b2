"""Operators as a team writes them."""

from __future__ import annotations

import enum
import os
from typing import TYPE_CHECKING, Any, TypeVar

from airflow.plugins_manager import AirflowPlugin
from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import BaseOperator

if TYPE_CHECKING:
    from datetime import timedelta as Span

    from not_installed import Client

Name = TypeVar("Name", bound=str)


class Speed(enum.Enum):
    SLOW = 1
    FAST = 2


class ExportOperator(BashOperator):
    """Exports a table.

    The rest is not a summary.
    """

    template_fields = ("table",)

    def __init__(
        self,
        table: Name,
        window: Span | None = None,
        client: Client | None = None,
        speed: Speed = Speed.SLOW,
        password: str = "written-in-code",
        home: str = os.environ.get("AIRFLOW_HOME", ""),
        **kwargs: Any,
    ) -> None:
        self.table = table
        self.legacy = kwargs.pop("legacy", False)
        super().__init__(bash_command="true", **kwargs)


class LenientOperator(BaseOperator):
    def __init__(self, **kwargs: Any) -> None:
        known = {key: value for key, value in kwargs.items() if key in ("task_id", "dag")}
        super().__init__(**known)

    def execute(self, context: Any) -> None:
        pass


class UnfinishedOperator(BaseOperator):
    def execute(self, context: Any) -> None:
        self.work()

    def work(self) -> None:
        raise NotImplementedError


def fiscal_year(day: str) -> str:
    return day[:4]


class CompanyPlugin(AirflowPlugin):
    name = "company"
    macros = [fiscal_year]  # noqa: RUF012

"""A pupil's report, already in words. The page, the mail and the PDF each only lay it out.

Past reports are stored in this form, so a new field needs a default.
"""

from typing import Literal

from msgspec import Struct


class Table(Struct, frozen=True):
    """The first cell of each row names it."""

    title: str
    note: str
    headings: list[str]
    rows: list[list[str]]


class Week(Struct, frozen=True):
    label: str
    value: int | None  # None where there is nothing to draw
    text: str


class Chart(Struct, frozen=True):
    title: str
    note: str
    shape: Literal["line", "bars"]
    ticks: list[int]  # the scale, from the bottom to the top
    weeks: list[Week]


class Activity(Struct, frozen=True):
    title: str
    steps: list[str]


class Document(Struct, frozen=True):
    language: str
    name: str
    school: str
    period: str
    sentences: list[str]  # what the child did, what got better, and what to practise next
    activity: Activity
    figures: list[tuple[str, str]]
    charts: list[Chart]
    by_week: Table  # the charts' figures side by side, for paper and mail
    tables: list[Table]

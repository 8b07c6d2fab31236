"""Results as tables, which the command line prints or turns into JSON."""

from msgspec import Struct

Cell = str | int | float | None


class Table(Struct, frozen=True):
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    note: str = ""


def percent(flags: list[bool]) -> float | None:
    return round(100 * sum(flags) / len(flags), 1) if flags else None

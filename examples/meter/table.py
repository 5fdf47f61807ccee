"""The demo's readings, as exact decimals."""

import csv
import io
import re
import sys
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path


def parse_csv(text: bytes) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text.decode())))


def number(cell: str) -> Decimal | None:
    """Fifteen digits or more come from a binary float, of which twelve are to be trusted."""
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", cell):
        return None
    value = Decimal(cell)
    if len(value.normalize().as_tuple().digits) < 15:
        return value
    return round(value, max(12 - max(value.adjusted() + 1, 0), 0))


@dataclass
class Table:
    """One row a household. A column with no number in it, or called `meter` or `id`, is a label."""

    names: list[str]
    rows: list[list[Decimal]]
    decimals: int

    @classmethod
    def read(cls, path: Path, text: bytes) -> "Table":
        header, *cells = parse_csv(text)
        if not cells:
            sys.exit(f"{path}: there is no row of readings")
        numbers = [[number(cell) for cell in row] for row in cells]
        columns = [
            i
            for i, name in enumerate(header)
            if name.lower() not in ("meter", "id") and any(row[i] is not None for row in numbers)
        ]
        if not columns:
            sys.exit(f"{path}: there is no column of readings")
        for household, row in enumerate(numbers):
            for i in (i for i in columns if row[i] is None):
                place = f"household {household + 1}, column {header[i]!r}"
                sys.exit(f"{path}: {place}: {cells[household][i]!r} is not a number")
        rows = [[value for i in columns if (value := row[i]) is not None] for row in numbers]
        places = [len(f"{value.normalize():f}".partition(".")[2]) for row in rows for value in row]
        return cls([header[i] for i in columns], rows, max(places, default=0))

    def units(self, household: int) -> list[int]:
        return [int(value.scaleb(self.decimals)) for value in self.rows[household]]

    def reading_bits(self) -> int:
        """The narrowest integer type for the meter."""
        largest = max(abs(reading) for i in range(len(self.rows)) for reading in self.units(i))
        return 16 if largest < 2**15 else 32 if largest < 2**31 else 64

    def csv_of(self, households: range) -> bytes:
        text = io.StringIO()
        rows = ([i + 1, *self.rows[i]] for i in households)
        csv.writer(text).writerows([["meter", *self.names], *rows])
        return text.getvalue().encode()

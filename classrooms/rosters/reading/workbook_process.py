"""Run as a program: a workbook on standard input, and its sheets as JSON on standard output.

Calamine fills the whole rectangle between a sheet's farthest cells, and aborts when memory runs
out. A tiny file can ask for gigabytes, so this must not happen in the server's own process.
"""

import io
import json
import resource
import sys
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MOST_MEMORY = 1024**3


def main(most_rows: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the list
    with suppress(ValueError, OSError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        json.dump(_sheets(sys.stdin.buffer.read(), most_rows), sys.stdout)
    except PasswordError:
        json.dump("LOCKED", sys.stdout)
    except CalamineError as error:
        json.dump("TOO_MANY_CELLS" if "limit" in str(error) else "DAMAGED", sys.stdout)
    except MemoryError:
        json.dump("TOO_MANY_CELLS", sys.stdout)


def _sheets(content: bytes, most_rows: int) -> object:
    """A list of sheets, or the name of a refusal."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            is_hidden = about.visible != SheetVisibleEnum.Visible
            rows = {} if is_hidden else _rows(workbook.get_sheet_by_name(about.name), most_rows)
            if len(rows) > most_rows:
                return "TOO_MANY_ROWS"
            sheets.append((about.name, is_hidden, list(rows.items())))
    return sheets


def _rows(sheet: CalamineSheet, most_rows: int) -> dict[int, list[str]]:
    rows: dict[int, list[str]] = {}
    for number, values in enumerate(sheet.to_python(skip_empty_area=False), start=1):
        if values.count("") < len(values):
            rows[number] = [_text(value) for value in values]
        if len(rows) > most_rows:
            return rows
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
        # A class is often written once, in a cell that is merged down beside its pupils.
        if top + 1 in rows and left < len(rows[top + 1]):
            for number in range(top + 2, min(bottom + 2, top + most_rows)):
                if number in rows:
                    rows[number][left] = rows[top + 1][left]
    return rows


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    main(int(sys.argv[1]))

"""Find the lists in a sheet: their headings, their rows, and the titles that name their class."""

import re
from dataclasses import dataclass, field

from classrooms.rosters.reading import vocabulary
from classrooms.rosters.reading.cells import DATE, Row, Sheet, word_set, words
from classrooms.rosters.reading.headings import count_known, meaning
from classrooms.rosters.reading.person_names import holds_given_name

CLASS_CODE = re.compile(
    r"(?:(?:year|yr|y|grade|groep|group|p) ?)?\d\d?(?:/\d)?[ºª°^.]? ?-?[a-z]{0,2}"
    r"|(?:cp|ce[12]|cm[12])(?:[-/ ](?:ce[12]|cm[12]))?(?: ?[a-z])?",
    re.IGNORECASE,
)
_CLASS_WORD = (
    r"(?:class list|klassenliste|class|klasse|classe|klas|groep|clase|grupo|unidad|homeroom"
    r"|reg(?:istration)? group|tutor group|form)"
)
_NAMED_CLASS = re.compile(rf"\b{_CLASS_WORD} ?: ?(.{{1,40}}?)(?= [-–(]|[,;|\n]| \w+ ?:|$)", re.I)
_CODED_CLASS = re.compile(rf"\b({_CLASS_WORD})[ -]+({CLASS_CODE.pattern})(?![\w/]|[-.]\d)", re.I)


@dataclass
class Block:
    headings: list[str]  # empty where there are none
    title: str = ""  # the line just above the headings
    rows: list[Row] = field(default_factory=list)
    classes: dict[int, str] = field(default_factory=dict)  # by row number, as titles name them

    @property
    def width(self) -> int:
        return max([len(self.headings), *(len(row.cells) for row in self.rows)])

    def columns(self) -> list[list[str]]:
        """The filled cells of each column, less lines that may be titles or notes."""
        rows = [row for row in self.rows[:2000] if len(row.filled) > 1]
        rows = rows if 2 * len(rows) > len(self.rows[:2000]) else self.rows[:2000]
        return [[cell for row in rows if (cell := row.cell(i))] for i in range(self.width)]


def find_blocks(sheet: Sheet) -> tuple[list[Block], list[Row]]:
    """The lists, and the rows above the first headings."""
    heading_rows = _heading_rows(sheet.rows)
    blocks = [] if heading_rows else [Block([])]
    above: list[Row] = []
    titled_class = ""
    for index, row in enumerate(sheet.rows):
        if index in heading_rows:
            earlier = blocks[-1].rows if blocks else above
            before = earlier[-1] if earlier and earlier[-1] is sheet.rows[index - 1] else None
            blocks.append(_start_block(row, before))
            if before and blocks[-1].title:
                earlier.pop()
        elif named := _class_in_title(row, blocks[-1] if blocks and heading_rows else None):
            titled_class = named
        elif blocks:
            blocks[-1].rows.append(row)
            blocks[-1].classes[row.number] = titled_class
        else:
            above.append(row)
    return [block for block in blocks if block.rows], above


def class_in(title: str) -> str:
    if CLASS_CODE.fullmatch(title) and not title.rstrip(".").isdecimal():
        return title
    if found := _NAMED_CLASS.search(title):
        return found[1].strip()
    if found := _CODED_CLASS.search(title):
        code = found[2].strip(" -")
        return f"{found[1]} {code}" if code.isdecimal() else code
    return ""


def is_note(text: str) -> bool:
    """A title, a footer or an instruction."""
    said = words(text)
    if vocabulary.NOTES.intersection(said[:1]) and not holds_given_name(text):
        return True
    has_number = any(word.isdecimal() for word in said)
    return bool(DATE.search(text)) or (
        has_number and bool(word_set(text) & {"page", "seite", "pagina"})
    )


def _class_in_title(row: Row, block: Block | None) -> str:
    filled = row.filled
    if len(filled) == 1:
        under = block.headings[row.cells.index(filled[0]) :][:1] if block else []
        if (
            under
            and meaning(under[0]).kind in {"number", "id", "year"}
            and filled[0][0].isdecimal()
            and not filled[0][-1].isalpha()
        ):
            return ""
        return class_in(filled[0])
    if re.fullmatch(rf"{_CLASS_WORD} ?:", filled[0], re.I) or (
        block is None and len(filled) == 2 and re.fullmatch(_CLASS_WORD, filled[0], re.I)
    ):
        return filled[1] if len(filled[1]) <= 40 and not meaning(filled[1]).kind else ""
    return class_in(filled[0]) if _NAMED_CLASS.match(filled[0]) and block is None else ""


def _heading_rows(rows: list[Row]) -> set[int]:
    known = {index: count for index, row in enumerate(rows) if (count := _count_headings(row))}
    if clear := {index for index, count in known.items() if count > 1}:
        return clear
    # One known word may as well be a title ("Pupils") or somebody's last name (Child).
    early = [index for index in known if index < 15 and not _any_name(rows[: index + 1])]
    if not early:
        return set()
    chosen = max(early, key=lambda index: (len(rows[index].filled), index))
    if len(rows[chosen].filled) == 1 and all(len(r.filled) > 1 for r in rows[chosen + 1 :][:3]):
        if meaning(rows[chosen].filled[0]).kind == "pupil":
            return set()
    return {index for index in known if rows[index].cells == rows[chosen].cells}


def _any_name(rows: list[Row]) -> bool:
    return any(len(row.filled) > 1 and any(map(holds_given_name, row.filled)) for row in rows)


def _count_headings(row: Row) -> int:
    filled = row.filled
    if any("@" in cell for cell in filled):
        return 0
    count = count_known(filled)
    if count and any(cell.endswith(":") for cell in filled) and count < len(filled) <= 2 * count:
        return 0  # a form's labels and their answers: Name: | Mrs Lund | Class: | 4B
    # "Student" is also a role, and "Active" a status, in a pupil's own row.
    kinds = [meaning(cell).kind for cell in filled] if count else []
    if "pupil" in kinds and not {"first", "last", "name", "whole"}.intersection(kinds):
        return count if count_known(filled) > 1 and not _reads_as_data(filled) else min(count, 1)
    return count


def _reads_as_data(cells: list[str]) -> bool:
    unknown = [cell for cell in cells if not meaning(cell).kind]
    known = {meaning(cell).kind for cell in cells} - {"", "pupil", "active", "private"}
    numbered = any(meaning(cell).kind and re.search(r"\d", cell) for cell in cells)
    return not known or any(map(holds_given_name, unknown)) or (numbered and len(known) == 1)


def _start_block(row: Row, before: Row | None) -> Block:
    headings = list(row.cells)
    if before is None:
        return Block(headings)
    owners = {meaning(cell).kind for cell in before.filled}
    if "guardian" in owners and owners <= {"guardian", "pupil", "class", "staff", ""}:
        owner = ""  # a row above the headings says whose columns they are: Pupil | | Parent |
        for index, heading in enumerate(headings):
            owner = before.cell(index) or owner
            if index and heading and meaning(owner).kind == "guardian" and before.cell(0) != owner:
                headings[index] = f"{owner} {heading}"
    is_title = len(before.filled) == 1 and (
        len(row.filled) > 1 or not holds_given_name(before.filled[0])
    )
    return Block(headings, before.filled[0] if is_title else "")

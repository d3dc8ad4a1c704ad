"""Lay a way out as labels, boxes and strokes, with room made for every label."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from math import ceil, sqrt

from msgspec import Struct

from mathgames.maths.ways import Columns, Groups, NumberLine

Write = Callable[[int], str]

WIDTH = 330  # a phone's. A drawing that needs more is made wider, and the browser shrinks it.
TALLEST = 116  # that a laptop enlarges it to, so as to leave room for the words
TEXT_SIZE = 15
_SPACE = 6
_LINE_Y = 48


class Label(Struct, frozen=True):
    x: int  # of its middle
    y: int  # of its baseline
    text: str
    role: str = "plain"
    size: int = TEXT_SIZE


class Box(Struct, frozen=True):
    x: int
    y: int
    width: int
    height: int
    role: str


class Stroke(Struct, frozen=True):
    path: str
    role: str


class Picture(Struct):
    width: int
    height: int
    labels: list[Label] = []
    boxes: list[Box] = []
    strokes: list[Stroke] = []

    @property
    def laptop_width(self) -> int:
        return round(self.width * max(1, min(1.35, TALLEST / self.height)))


def text_width(text: str, size: int = TEXT_SIZE) -> int:
    """Enough for a wide bold font, since the server cannot know which one the browser has."""
    ems = sum(0.4 if sign in ".,' \xa0\u202f" else 0.7 if sign.isalnum() else 0.85 for sign in text)
    return ceil(ems * size)


def draw_line(line: NumberLine, write: Write, jumps_are_answer: bool) -> Picture:
    """Bigger jumps are longer, but not to scale: a jump of 1 needs room for its label too."""
    signed = [("+" if jump >= 0 else "−") + write(abs(jump)) for jump in line.jumps]
    xs, width = _place_stops(line, write, signed)
    picture = Picture(width, 76, strokes=[Stroke(f"M2 {_LINE_Y}H{width - 2}", "line")])
    for stop, x in xs.items():
        picture.strokes.append(Stroke(f"M{x} {_LINE_Y}v6", "line"))
        is_answer = stop == line.stops[-1] and not jumps_are_answer
        _put(picture, Label(x, _LINE_Y + 22, write(stop), "answer" if is_answer else "plain"))
    for (start, end), text in zip(pairwise(line.stops), signed, strict=True):
        is_step_back = end < start and line.jumps[0] > 0
        _draw_jump(picture, xs[start], xs[end], text, beneath=is_step_back)
        if is_step_back:
            picture.height = 86
    if len(line.jumps) == 1 and abs(line.jumps[0]) < 10:
        _mark_each_step(picture, xs, write)
    return picture


def _mark_each_step(picture: Picture, xs: dict[int, int], write: Write) -> None:
    """The youngest pupils count a short jump one by one."""
    low, high = min(xs), max(xs)
    for number in range(low + 1, high):
        gap = (xs[high] - xs[low]) / (high - low)
        x = round(xs[low] + gap * (number - low))
        picture.strokes.append(Stroke(f"M{x} {_LINE_Y}v4", "line"))
        if text_width(write(high)) + _SPACE <= gap:
            picture.labels.append(Label(x, _LINE_Y + 22, write(number), "counted"))


def _place_stops(
    line: NumberLine, write: Write, signed: Sequence[str]
) -> tuple[dict[int, int], int]:
    stops = sorted(set(line.stops))
    halves = [text_width(write(stop)) // 2 + _SPACE for stop in stops]
    spans = {
        tuple(sorted(ends)): text for ends, text in zip(pairwise(line.stops), signed, strict=True)
    }
    steps_back = min(line.jumps, default=0) < 0 < max(line.jumps, default=0)
    gaps = []
    for ends, (left, right) in zip(pairwise(stops), pairwise(halves), strict=True):
        label = text_width(spans.get(ends, "")) + _SPACE
        # A step back is drawn under the line, where it shares the gap with the stops' labels.
        gaps.append(left + right + label if steps_back else max(left + right, label))
    needed = halves[0] + sum(gaps) + halves[-1] + _SPACE
    width = max(WIDTH, needed)
    weights = [sqrt(high - low) for low, high in pairwise(stops)]
    spare = (width - needed) / (sum(weights) or 1)
    steps = [gap + spare * weight for gap, weight in zip(gaps, weights, strict=True)]
    xs = accumulate(steps, initial=halves[0] + _SPACE / 2)
    return {stop: round(x) for stop, x in zip(stops, xs, strict=True)}, width


def _draw_jump(picture: Picture, start: int, end: int, text: str, beneath: bool) -> None:
    middle, length = (start + end) // 2, abs(end - start)
    rise = -12 if beneath else min(26, 12 + length // 8)
    role = "back" if end < start else "jump"
    arc = f"M{start} {_LINE_Y}Q{middle} {_LINE_Y - 2 * rise} {end} {_LINE_Y}"
    top, point = _LINE_Y - rise, 4 if end > start else -4
    arrow = f"M{middle - point} {top - 4}L{middle + point} {top}L{middle - point} {top + 4}z"
    picture.strokes += [Stroke(arc, role), Stroke(arrow, f"{role}-arrow")]
    picture.labels.append(Label(middle, top + 20 if beneath else top - 8, text, role))


def draw_groups(groups: Groups, write: Write, times_sign: str) -> Picture:
    """A box for each group, and each row's total beside it."""
    rows = groups.rows
    box = max(text_width(write(row.each)) for row in rows) + _SPACE + 2
    most = max(row.count for row in rows)
    products = [f"{row.count} {times_sign} {write(row.each)}" for row in rows]
    totals = [f"= {write(row.total)}" for row in rows]
    sums = [f"{product} {total}" for product, total in zip(products, totals, strict=True)]
    widest = WIDTH * 1.1
    notes = sums if most * (box + 2) + _widest(sums) <= widest else totals
    cells = [[write(row.each)] * row.count for row in rows]
    if most * (box + 2) + _widest(notes) > widest:  # too many to read: one bar stands for them all
        cells, box, most = [[product] for product in products], _widest(products) + 30, 1
    box = max(box, min(36, (WIDTH - _widest(notes)) // most - 2))
    needed = most * (box + 2) + _widest(notes)
    picture = Picture(max(WIDTH, needed), 34 * len(rows))
    left = (picture.width - needed) // 2 + 1
    for index, (texts, note) in enumerate(zip(cells, notes, strict=True)):
        y, role = 34 * index + 2, "second" if index else "first"
        for x, text in zip(range(left, picture.width, box + 2), texts, strict=False):
            picture.boxes.append(Box(x, y, box, 30, role))
            picture.labels.append(Label(x + box // 2, y + 20, text))
        middle = left + most * (box + 2) + _SPACE + text_width(note) // 2
        picture.labels.append(Label(middle, y + 20, note))
    return picture


def _widest(texts: Sequence[str]) -> int:
    return max(map(text_width, texts)) + 2 * _SPACE


def draw_columns(columns: Columns, headings: Sequence[str]) -> Picture:
    """Each number on a row, with the digit that settles its position picked out."""
    picture = Picture(WIDTH, 17 + 20 * len(columns.numbers))
    xs = {100: 104, 10: 186, 1: 268}
    for x, heading in zip(xs.values(), headings, strict=True):
        picture.labels.append(Label(x, 12, heading, "heading", 13))
    for index, number in enumerate(columns.numbers):
        y = 17 + 20 * index
        picture.labels.append(Label(34, y + 15, f"{number:03}", "jump"))
        picture.boxes.append(Box(64, y, 244, 19, "row"))
        for place, x in xs.items():
            role = "answer" if place == columns.deciders[index] else "plain"
            _put(picture, Label(x, y + 15, str(number // place % 10), role))
    return picture


def _put(picture: Picture, label: Label) -> None:
    picture.labels.append(label)
    if label.role == "answer":
        width = text_width(label.text) + 8
        picture.boxes.append(Box(label.x - width // 2, label.y - 15, width, 19, "answer"))

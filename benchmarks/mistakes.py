"""The share of real wrong answers that the mistake finder names, beside its share by luck."""

import csv
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.datafile import UnreadableFile, report
from mathgames.maths import questions
from mathgames.maths.mistakes import Mistake, name_mistake
from mathgames.maths.questions import Question, is_right, solution

SHUFFLES = 200
SEED = 1
COLUMNS = ("expression", "given")

Wrong = tuple[Question, int]


def read_wrong_answers(path: Path) -> tuple[list[Wrong], int]:
    """The wrong answers in a CSV file, and how many other rows were blank or right."""
    wrong, others = [], 0
    for line, expression, given in _rows(path):
        try:
            question = _question(expression)
            answer = _whole_number(given) if given else None
        except ValueError:
            raise UnreadableFile(
                f"Line {line} of {path} needs a sum such as 43+42 and a whole number or a blank, "
                f"but has {expression!r} and {given!r}."
            ) from None
        if answer is None or is_right(question, (answer,)):
            others += 1
        else:
            wrong.append((question, answer))
    if not wrong:
        raise UnreadableFile(f"{path} holds no wrong answers.")
    return wrong, others


def _rows(path: Path) -> Iterator[tuple[int, str, str]]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from None
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    lines = data.decode(encoding, errors="replace").splitlines()
    for delimiter in ",;\t|":
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error:
            continue
        for index, (_, cells) in enumerate(rows):
            header = [cell.lower() for cell in cells]
            if set(COLUMNS) <= set(header):
                yield from _beneath(header, rows[index + 1 :], path)
                return
    raise UnreadableFile(f"{path} is not a CSV file with the columns {' and '.join(COLUMNS)}.")


def _beneath(
    header: list[str], rows: list[tuple[int, list[str]]], path: Path
) -> Iterator[tuple[int, str, str]]:
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise UnreadableFile(f"Line {line} of {path} has more cells than the header.")
        if any(cells):
            row = dict(zip(header, cells, strict=False))
            yield line, row.get("expression", ""), row.get("given", "")


def _whole_number(text: str) -> int:
    """A spreadsheet may have saved 12 as 12.0. Whether 1.000 is one or a thousand is unknown."""
    return int(re.sub(r"[.,]00?$", "", text))


def _question(expression: str) -> Question:
    match re.split(r"\s*([-−+x×*/÷:])\s*", expression.lower()):
        case left, "+", right:
            return questions.total((int(left), int(right)))
        case left, "-" | "−", right:
            return questions.change(int(left), int(right))
        case left, "x" | "×" | "*", right:
            return questions.several(int(left), int(right))
        case left, "/" | "÷" | ":", right:
            return questions.share(int(left), int(right))
    raise ValueError(expression)


def names(wrong: Sequence[Wrong]) -> Counter[Mistake]:
    return Counter(filter(None, (name_mistake(question, (given,)) for question, given in wrong)))


def shuffle_answers(wrong: Sequence[Wrong], rng: random.Random) -> list[Wrong]:
    """Each question gets the answer that was given to another."""
    answers = rng.sample([given for _, given in wrong], len(wrong))
    return [(question, given) for (question, _), given in zip(wrong, answers, strict=True)]


def shuffle_errors(wrong: Sequence[Wrong], rng: random.Random) -> list[Wrong]:
    """A sterner test: each question is missed by as much as another of its kind was."""
    shuffled = []
    for kind in questions.Kind:
        alike = [(question, given) for question, given in wrong if question.kind == kind]
        errors = rng.sample([given - solution(each)[0] for each, given in alike], len(alike))
        for (question, _), error in zip(alike, errors, strict=True):
            shuffled.append((question, solution(question)[0] + error))
    return shuffled


def _by_luck(samples: Iterator[list[Wrong]]) -> tuple[Counter[Mistake], int]:
    """The names given, and the answers that could have had one: neither right nor negative."""
    wrong = [
        (question, given)
        for sample in samples
        for question, given in sample
        if given >= 0 and not is_right(question, (given,))
    ]
    return names(wrong), max(1, len(wrong))


def measure(path: Path) -> dict[str, float]:
    wrong, others = read_wrong_answers(path)
    rng = random.Random(SEED)
    counts = {
        "named": (names(wrong), len(wrong)),
        "named_shuffled": _by_luck(shuffle_answers(wrong, rng) for _ in range(SHUFFLES)),
        "named_errors_shuffled": _by_luck(shuffle_errors(wrong, rng) for _ in range(SHUFFLES)),
    }
    print(f"{len(wrong)} wrong answers; {others} blank or right ones left out")
    print(f"{'':<22}{'as given':>18}{'answers shuffled':>18}{'errors shuffled':>18}")
    for mistake, _ in counts["named"][0].most_common():
        shares = (f"{named[mistake] / out_of:18.1%}" for named, out_of in counts.values())
        print(f"{mistake:<22}{''.join(shares)}")
    figures = {key: round(named.total() / out_of, 3) for key, (named, out_of) in counts.items()}
    return {"answers": len(wrong), **figures}


if __name__ == "__main__":
    report("mistakes", measure)

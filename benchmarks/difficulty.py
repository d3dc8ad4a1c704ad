"""Whether the sums that the product calls harder are those that real learners get wrong more.

FILE has the columns expression (such as 8+7 or 15-6) and share_correct.
"""

import re
from pathlib import Path
from statistics import StatisticsError

from benchmarks.datafile import UnreadableFile, read_rows, report
from benchmarks.ranks import rank_correlation
from mathgames.maths import questions
from mathgames.maths.questions import Kind, Question

_OPERATIONS = {"addition": Kind.TOTAL, "subtraction": Kind.CHANGE}
_EXPRESSION = re.compile(r"([0-9]{1,9})\s*([-−–+])\s*([0-9]{1,9})")


def measure(path: Path) -> dict[str, float]:
    rows = read_rows(path, ("expression", "share_correct"), _row)
    figures = {}
    for operation, kind in _OPERATIONS.items():
        difficulties = [question.difficulty for question, _ in rows if question.kind == kind]
        errors = [1 - share for question, share in rows if question.kind == kind]
        try:
            figures[operation] = round(rank_correlation(difficulties, errors), 4)
        except StatisticsError as error:
            raise UnreadableFile(f"{path} has too few different rows of {operation}.") from error
        figures[f"{operation}_sums"] = len(errors)
    return figures


def _row(expression: str, share_correct: str) -> tuple[Question, float]:
    match = _EXPRESSION.fullmatch(expression)
    if not match:
        raise ValueError(f"{expression!r} is not a sum like 8+7 or 15-6")
    a, b = int(match[1]), int(match[3])
    question = questions.total((a, b)) if match[2] == "+" else questions.change(a, b)
    return question, _share(share_correct)


def _share(text: str) -> float:
    problem = ValueError(f"share_correct must lie between 0 and 1, not {text!r}")
    try:
        share = float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        raise problem from None
    if not 0 <= share <= 1:
        raise problem
    return share


if __name__ == "__main__":
    report("difficulty", measure)

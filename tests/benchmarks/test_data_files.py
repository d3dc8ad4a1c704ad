import json
import sys
from random import Random

import pytest

from benchmarks import difficulty, learner, mistakes
from benchmarks.datafile import UnreadableFile, read_rows, report
from benchmarks.ranks import auc, rank_correlation


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "answers.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def read(path):
    return read_rows(path, ("expression", "share_correct"), lambda *cells: cells)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("expression,share_correct\n8+7,1\n", "utf-8"),
        ("expression,share_correct\r\n8+7,1", "utf-8-sig"),
        ("expression\tshare_correct\r8+7\t1\r", "utf-16"),
        ("Schüler\n\n Share Correct ;Note;EXPRESSION\n1;; 8+7 \n;;\n", "cp1252"),
        ('"expression", "share_correct",\n"8+7", "1",\n', "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_a_spreadsheet_saved_it(saved, text, encoding):
    assert read(saved(text, encoding)) == [("8+7", "1")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a header with the columns expression, share_correct"),
        ("expression,share_correct\n", "no rows"),
        ("expression,share_correct\n8+7,1\n8+6\n", "Line 3 .* has no share_correct"),
        ("expression,share_correct\n8+7,0,5\n", "Line 2 .* more cells"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(saved, text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(saved(text))


@pytest.mark.parametrize(
    ("benchmark", "text", "cause"),
    [
        (learner, "learner,item,skill,correct\n1,2,3,maybe", "Line 2 .* 0 or 1"),
        (learner, "learner,item,skill,correct\n1,2,3,1", "both right and wrong"),
        (difficulty, "expression,share_correct\n8+7,91", "Line 2 .* between 0 and 1"),
        (difficulty, "expression,share_correct\neight,1", "Line 2 .* not a sum"),
        (difficulty, "expression,share_correct\n8+7,1", "too few"),
        (mistakes, "expression,given\n8+7,lots", "Line 2 .* 'lots'"),
        (mistakes, "expression,given\n8+7,15\n8+7,", "no wrong answers"),
    ],
)
def test_a_value_that_cannot_be_measured_is_refused(saved, benchmark, text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        benchmark.measure(saved(text))


def test_a_missing_file_is_one_sentence_and_a_good_one_a_line_of_json(saved, monkeypatch, capsys):
    path = saved("expression,given\n8+7,14.0\n48+37,61\n6x7,\n")
    monkeypatch.setattr(sys, "argv", ["mistakes", f"{path}.gone"])
    with pytest.raises(SystemExit, match="Cannot read"):
        report("mistakes", mistakes.measure)
    monkeypatch.setattr(sys, "argv", ["mistakes", str(path)])
    report("mistakes", mistakes.measure)
    figures = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (figures["answers"], figures["named"]) == (2, 0.5)


def test_difficulty_is_compared_with_the_error_rate_for_each_operation(saved):
    rows = "1+1;95%\n8+7;0,8\n48+37;0.6\n3-1;0.5\n15-7;0.7\n82-47;0.9"
    figures = difficulty.measure(saved(f"expression;share_correct\n{rows}"))
    assert (figures["addition"], figures["subtraction"]) == (1, -1)


def test_an_answer_is_predicted_before_it_is_learnt_from():
    first = learner.Answered("ann", "sum", "adding", right=True)
    after_right = list(learner.predictions([first, first]))
    after_wrong = list(learner.predictions([first._replace(right=False), first]))
    assert after_wrong[1] < after_wrong[0] == after_right[0] < after_right[1]


@pytest.mark.parametrize(("gap", "lowest", "highest"), [(0, 0.42, 0.58), (0.35, 0.8, 0.9)])
def test_the_auc_is_high_only_where_learners_differ(saved, gap, lowest, highest):
    rng, lines = Random(1), ["learner,item,skill,correct"]
    for index in range(2000):
        right = rng.random() < 0.5 + (gap if index % 2 else -gap)
        lines.append(f"{index % 20},{rng.randrange(30)},,{right:d}")
    figures = learner.measure(saved("\n".join(lines)))
    assert figures["answers"] == 400
    assert lowest < figures["auc"] < highest


def test_ties_count_half():
    assert auc([0.1, 0.5, 0.5, 0.9], [False, False, True, True]) == 0.875
    assert rank_correlation([1, 2, 2, 3], [1, 2, 3, 4]) == pytest.approx(0.9487, abs=1e-4)

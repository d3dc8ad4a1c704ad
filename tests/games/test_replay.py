import json

import pytest

from mathgames.games.contract import Result
from mathgames.games.errors import BadRecord
from mathgames.games.replay import MOST_BYTES, replay

TURNS = [
    ["761", "513", "444", "444"],
    ["999", "888", "777", "000"],
    ["321", "222", "111", None],
    ["555", "777", "999", "888"],
    ["888", "999", "522", "666"],
]
THE_NUMBER = {"game": "the-number", "players": 4, "rounds": [TURNS]}
CLAIMS = [
    {"seat": 0, "card": 0, "notes": [100, 37]},
    {"seat": 1, "card": 0, "notes": [100, 37]},
    {"seat": 2, "card": 1, "notes": [100, 16]},
]
SHOPPING_ROUND = {
    "cards": [{"price": 137, "nuts": 1}, {"price": 115, "nuts": 3}],
    "claims": CLAIMS,
    "pick": 1,
}
SHOPPING = {
    "game": "hamster-shopping",
    "players": 3,
    "wallet": [4, 16, 31, 37, 62, 100],
    "rounds": [SHOPPING_ROUND],
}


def score(record):
    return replay(json.dumps(record).encode())


def test_a_record_of_the_number_is_scored():
    assert score(THE_NUMBER) == Result([36, 61, 43, 28], winners=[1])


def test_a_record_of_hamster_shopping_is_scored():
    assert score(SHOPPING) == Result([1, 3, 0], winners=[1])


def test_both_rounds_of_the_number_count():
    assert score(THE_NUMBER | {"rounds": [TURNS, TURNS]}).totals == [72, 122, 86, 56]


@pytest.mark.parametrize("players", [4.0, "4"])
def test_a_whole_number_may_have_a_point_or_quotes(players):
    assert score(THE_NUMBER | {"players": players}) == score(THE_NUMBER)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_record_is_read_however_an_editor_saved_it(encoding):
    text = json.dumps(THE_NUMBER | {"note": "Zoë’s table"}, indent=2, ensure_ascii=False)
    assert replay(text.replace("\n", "\r\n").encode(encoding)) == score(THE_NUMBER)


@pytest.mark.parametrize(
    ("second_turn", "message"),
    [
        (["999", "818", "777", "000"], "turn 2, seat 1: The digit 1 is crossed out"),
        (["99", "888", "777", "000"], "turn 2, seat 0: A number has three digits"),
        ([999, "888", "777", "000"], "turn 2, seat 0: A number is three digits in quotes"),
        (["999", "888", "777"], "turn 2: A turn has a number or null for each seat"),
    ],
)
def test_an_illegal_number_is_refused_with_its_round_and_rule(second_turn, message):
    with pytest.raises(BadRecord, match=f"^Round 2, {message}"):
        score(THE_NUMBER | {"rounds": [TURNS, [TURNS[0], second_turn, *TURNS[2:]]]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"players": 2}, "for 3 to 5 players"),
        ({"players": 6}, "for 3 to 5 players"),
        ({"players": "four"}, "malformed"),
        ({"players": 4.5}, "malformed"),
        ({"length": 3}, "1 or 2 rounds"),
        ({"rounds": [TURNS[:4]]}, "Round 1: A round has five turns"),
        ({"rounds": [TURNS] * 3}, "Round 3: The game ends after round 2"),
        ({"rounds": [TURNS] * 2, "length": 1}, "Round 2: The game ends after round 1"),
        ({"rounds": [TURNS, "761"]}, "Round 2 is malformed"),
    ],
)
def test_a_game_of_the_number_of_the_wrong_shape_is_refused(change, message):
    with pytest.raises(BadRecord, match=message):
        score(THE_NUMBER | change)


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"claims": [CLAIMS[0] | {"notes": []}]}, "at least one note"),
        ({"claims": [CLAIMS[0] | {"notes": [50]}]}, "no note of 50"),
        ({"claims": [CLAIMS[0] | {"notes": [37, 37]}]}, "only one note of 37"),
        ({"claims": [CLAIMS[0], CLAIMS[0] | {"card": 1}]}, "final"),
        ({"pick": 0}, "wrongly paid"),
        ({"cards": SHOPPING_ROUND["cards"][:1]}, "one card fewer"),
    ],
)
def test_an_illegal_round_of_hamster_shopping_is_refused_with_its_round_and_rule(change, rule):
    with pytest.raises(BadRecord, match=f"(?i)^Round 2.*{rule}"):
        score(SHOPPING | {"rounds": [SHOPPING_ROUND, SHOPPING_ROUND | change]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"```json\n{}\n```", "remove the ``` lines"),
        (b"// Tuesday\n{}", "remove the comment"),
        (b'{"players": 4,}', "comma"),
        (b'{"game":\n}', "line 2, column 1"),
        (b"\xff\x00\xfe", "not JSON"),
        (b"[]", "is one of: hamster-shopping, the-number"),
        (b'{"game": "chess"}', "is one of"),
        (b'{"game": []}', "is one of"),
        (b'{"game": "the-number"}', "missing required field `players`"),
        (b"[" * 100_000, "too deeply nested"),
        (b"9" * 10_000, "too long a number"),
        (b" " * (MOST_BYTES + 1), "at most 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_record_is_refused_in_a_sentence(content, message):
    with pytest.raises(BadRecord, match=message):
        replay(content)

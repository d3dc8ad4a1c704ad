import random

import pytest

from benchmarks.bots import computer, highest_three_times, play, share_won
from mathgames.games.contract import Player, Strength
from mathgames.games.the_number.bots import Sight, choose_number
from mathgames.games.the_number.chances import Chances, chances_of
from mathgames.games.the_number.guessing import guess_numbers
from mathgames.games.the_number.rules import PLAYERS, Round, judge
from tests.games.the_number.sitting import PUPIL, Sitting


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("strength", Strength)
def test_computer_players_write_only_legal_numbers(strength, players):
    for seed in range(3):
        assert play([computer(strength)] * players, random.Random(seed)).winners


@pytest.mark.parametrize("strength", Strength)
def test_a_computer_player_copes_with_one_digit_and_no_rival(strength):
    round_ = Round()
    for numbers in [["012"] * 3, ["345"] * 3, ["678"] * 3, [None, "999", "999"]]:
        round_.play(numbers)
    assert choose_number(Sight(0, 3, [round_]), strength, random.Random(1)) == "999"


def test_a_computer_players_number_does_not_depend_on_the_pupils_secret():
    def computers_numbers(secret):
        sitting = Sitting([PUPIL, Player(Strength.BEST), Player(Strength.BEST)])
        sitting.write(secret)
        return [sitting.table.rounds[0].verdict(0, seat).number for seat in (1, 2)]

    assert computers_numbers("999") == computers_numbers("012")


@pytest.mark.parametrize(
    ("stronger", "weaker"), [(Strength.MIDDLE, Strength.EASY), (Strength.BEST, Strength.MIDDLE)]
)
def test_each_strength_wins_more_than_its_share_against_the_one_below(stronger, weaker):
    assert share_won(computer(stronger), computer(weaker), games=60, seed=3) > 0.3


def test_the_best_players_punish_a_habit():
    assert share_won(highest_three_times, computer(Strength.BEST), games=20, seed=3) < 0.25


def test_guesses_follow_what_a_player_has_been_writing():
    round_ = Round()
    for number in ["000", "111", "222", "333"]:
        round_.play([number, None, None])

    def triples(watched):
        guesses = guess_numbers(round_.free(0), watched, 0, 200, random.Random(1))
        return sum(len(set(number)) == 1 for number in guesses)

    assert triples([round_]) > 1.5 * triples([])


def test_the_quick_count_of_chances_agrees_with_the_rules():
    dice, count = random.Random(1), 40

    def numbers():
        return ["".join(dice.choices("01789", k=3)) for _ in range(count)]

    def verdicts(turn):
        return sorted(judge(turn, 0), key=lambda verdict: verdict.seat)

    guesses = [numbers() for _ in range(3)]
    without = [verdicts(turn) for turn in zip(*guesses, strict=True)]
    for number, chances in chances_of(numbers(), guesses, count).items():
        turns = [verdicts([*turn, number]) for turn in zip(*guesses, strict=True)]
        pairs = list(zip(without, turns, strict=True))
        assert chances == Chances(
            stands=sum(turn[-1].approved for turn in turns) / count,
            takes_bonus=sum(bool(turn[-1].bonus) for turn in turns) / count,
            knocks_out=[
                sum(old[seat].approved and not new[seat].approved for old, new in pairs) / count
                for seat in range(3)
            ],
        )

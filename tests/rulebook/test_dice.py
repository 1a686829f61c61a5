import random

import pytest

from rulebook.arithmetic import half_up
from rulebook.dice import Dice, Formula, parse_faces
from rulebook.refusal import Refusal


@pytest.mark.parametrize(
    ("fraction", "nearest"), [((31, 2), 16), ((93, 2), 47), ((5, 2), 3), ((149, 100), 1)]
)
def test_halves_round_up(fraction, nearest):
    assert half_up(*fraction) == nearest


@pytest.mark.parametrize("text", ["6 6 7", " 6,6, 7 ", "6/6/7", "6;6;7", "６ ６ ７", "6\t6\n7", "06 6 7"])
def test_faces_are_read_as_people_type_them(text):
    assert parse_faces(text) == [6, 6, 7]


@pytest.mark.parametrize("text", ["six", "6 -6", "6.5", "1" * 5, "1 " * 1001])
def test_what_is_not_a_face_is_refused(text):
    with pytest.raises(Refusal):
        parse_faces(text)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("50 + 1d30", "50 + 1d30"),
        ("50+D30", "50 + 1d30"),
        ("1d30+50", "50 + 1d30"),
        ("1d40", "1d40"),
        ("2d6 − 1", "2d6 - 1"),
    ],
)
def test_a_formula_is_written_back_in_one_form(text, written):
    assert str(Formula.parse(text)) == written


@pytest.mark.parametrize("text", ["", "50", "50 + d", "0d6", "1d1", "1d101", "11d6", "5 0 + 1d6"])
def test_a_bad_formula_is_refused(text):
    with pytest.raises(Refusal):
        Formula.parse(text)


def test_typed_faces_may_run_out_only_at_an_optional_die():
    dice = Dice(random.Random(1), [4])
    assert dice.roll(6) == 4
    with pytest.raises(Refusal, match="unfinished"):
        dice.roll(6)
    assert dice.roll(2, optional=True) in (1, 2)
    assert not dice.typed
    assert 1 <= dice.roll(100) <= 100


def test_an_impossible_or_spare_face_is_refused():
    with pytest.raises(Refusal, match="cannot show 7"):
        Dice(random.Random(), [7]).roll(6)
    with pytest.raises(Refusal, match="to spare: 3"):
        Dice(random.Random(), [3]).finish()

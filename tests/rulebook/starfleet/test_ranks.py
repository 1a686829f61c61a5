import pytest

from rulebook.refusal import Refusal
from rulebook.starfleet.ranks import Rank, parse_rank


@pytest.mark.parametrize("text", ["LCDR", "lcdr", "Lt. Cmdr.", " Lt Cdr ", "Lieutenant-Commander"])
def test_a_rank_is_read_however_it_is_written(text):
    assert parse_rank(text) is Rank.LCDR


def test_an_unknown_rank_is_refused_with_the_choices():
    with pytest.raises(Refusal, match="ENS, LTJG, LT, LCDR, CDR, CAPT"):
        parse_rank("Sergeant")

import random

from rulebook.dice import Dice, Formula
from rulebook.starfleet.cup import Basis, Cup, Roll


def test_going_back_to_an_earlier_table_uses_its_dice_again():
    kept = [
        Roll("command", 30, (7,), base=50, basis=Basis(1, 2371, 5)),
        Roll("command", 20, (19,), base=40, basis=Basis(1, 2371, 3)),
    ]
    cup = Cup(Dice(random.Random(1), typed=[30, 30]), kept)
    assert cup.skill("command", Formula(50, 1, 30), Basis(1, 2371, 5)) == 57
    assert cup.skill("command", Formula(45, 1, 30), Basis(1, 2371, 4)) == 52

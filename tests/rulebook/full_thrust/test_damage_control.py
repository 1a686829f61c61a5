from fractions import Fraction
from itertools import product

import pytest

from rulebook.dice import Dice
from rulebook.full_thrust.actions import Repair, play
from rulebook.full_thrust.damage_control import Job, repair_odds, rerolls
from rulebook.full_thrust.quality import Command
from rulebook.full_thrust.state import Core
from rulebook.refusal import Refusal
from tests.rulebook.full_thrust.table import after, lone, typed


def repairs(*parties, **options):
    return Repair(ship=0, jobs=[Job(system="Beam", parties=count) for count in parties], **options)


def rolled(battle, action, *faces):
    return [(line.dice, line.good) for line in play(battle, action, typed(*faces))[1]]


@pytest.mark.parametrize(("parties", "needs"), [(1, 6), (2, 5), (3, 4)])
def test_more_parties_need_a_lower_roll(parties, needs):
    assert rolled(lone(), repairs(parties, parties), needs, needs - 1) == [
        ((needs,), True),
        ((needs - 1,), False),
    ]


def test_veteran_and_good_reroll_the_first_two_failures_once_each():
    dice = rolled(lone(crew="veteran", command="good"), repairs(1, 1, 1, 1), 6, 1, 2, 3, 4, 6)
    assert dice == [((6,), True), ((1, 4), False), ((2, 6), True), ((3,), False)]


def test_green_and_poor_must_reroll_the_last_two_successes():
    dice = rolled(lone(crew="green", command="poor"), repairs(3, 3, 3, 3), 4, 5, 6, 1, 2, 4)
    assert dice == [((4,), True), ((5, 2), False), ((6, 4), True), ((1,), False)]


@pytest.mark.parametrize(
    ("crew", "command", "faces"), [("veteran", "good", (1, 2)), ("green", "poor", (6, 6))]
)
def test_no_die_is_rerolled_twice(crew, command, faces):
    assert rolled(lone(crew=crew, command=command), repairs(1), *faces)[0][0] == faces


@pytest.mark.parametrize(("crew", "command"), [("veteran", "poor"), ("green", "good")])
def test_opposite_rerolls_net_out(crew, command):
    assert rolled(lone(crew=crew, command=command), repairs(1, 1), 6, 1) == [((6,), True), ((1,), False)]


def test_only_optional_rerolls_can_be_declined():
    assert rolled(lone(crew="veteran"), repairs(1, decline_rerolls=True), 1) == [((1,), False)]
    assert rolled(lone(crew="green"), repairs(1, decline_rerolls=True), 6, 1) == [((6, 1), False)]


def test_rerolls_follow_whoever_commands_now():
    assert rerolls(lone(command="good", successor=Command.AVERAGE).ship(0)) == 0


def test_a_repaired_core_system_works_again():
    jobs = [Job(system="life  Support"), Job(system="power_core")]
    battle = after(lone(failed=(Core.LIFE_SUPPORT, Core.POWER_CORE)), Repair(ship=0, jobs=jobs), 6, 5)
    assert battle.ship(0).failed == (Core.POWER_CORE,)
    with pytest.raises(Refusal, match="already tried to repair"):
        after(battle, repairs(1), 6)


@pytest.mark.parametrize(("systems", "message"), [(["Bridge"] * 2, "twice"), (["Power core"], "not failed")])
def test_a_core_job_is_one_failed_system(systems, message):
    with pytest.raises(Refusal, match=message):
        after(lone(failed=(Core.BRIDGE,)), Repair(ship=0, jobs=[Job(system=name) for name in systems]))


class Script:
    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, lowest, highest):
        return next(self.faces)


@pytest.mark.parametrize(
    ("crew", "command"),
    [
        ("green", "poor"),
        ("green", "average"),
        ("regular", "average"),
        ("regular", "good"),
        ("veteran", "good"),
    ],
)
def test_the_odds_match_rolling_every_face(crew, command):
    battle, action = lone(crew=crew, command=command), repairs(2, 1, 3)
    net = rerolls(battle.ship(0))
    rolls = list(product(range(1, 7), repeat=3 + abs(net)))
    results = [[line.good for line in play(battle, action, Dice(Script(faces)))[1]] for faces in rolls]
    assert repair_odds(action.jobs, net) == [
        Fraction(sum(job), len(rolls)) for job in zip(*results, strict=True)
    ]

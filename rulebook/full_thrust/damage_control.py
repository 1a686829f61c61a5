"""Repair rolls. Jobs come most important first, which settles who gets a re-roll."""

from collections.abc import Sequence
from fractions import Fraction

from pydantic import Field

from rulebook.dice import Dice
from rulebook.full_thrust.damage import require_failed, restored
from rulebook.full_thrust.morale import attempting
from rulebook.full_thrust.quality import steps_above_average
from rulebook.full_thrust.state import Attempt, Battle, Core, Line, Name, Outcome, Ship, about
from rulebook.refusal import Refusal
from rulebook.value import Value

MOST_JOBS = 20


class Job(Value):
    system: Name
    parties: int = Field(1, ge=1, le=3)

    @property
    def needs(self) -> int:
        return 7 - self.parties

    @property
    def core(self) -> Core | None:
        name = "_".join(self.system.lower().replace("-", " ").split())
        return next((core for core in Core if core == name), None)


def rerolls(ship: Ship, *, decline: bool = False) -> int:
    """Above zero, failures that may be rolled again; below, successes that must be."""
    net = steps_above_average(ship.crew, ship.in_command)
    return min(net, 0) if decline else net


def repair_odds(jobs: Sequence[Job], net: int) -> list[Fraction]:
    """Each job's chance of ending repaired."""
    plain = [Fraction(job.parties, 6) for job in jobs]
    if net >= 0:
        return [p + (1 - p) * _fewer_than(net, [1 - q for q in plain[:i]]) * p for i, p in enumerate(plain)]
    return [p - p * _fewer_than(-net, plain[i + 1 :]) * (1 - p) for i, p in enumerate(plain)]


def _fewer_than(count: int, chances: Sequence[Fraction]) -> Fraction:
    """The chance that fewer than `count` of some independent things happen."""
    never = Fraction(0)
    exactly = [Fraction(1)]
    for p in chances:
        pairs = zip([*exactly, never], [never, *exactly], strict=True)
        exactly = [same * (1 - p) + one_fewer * p for same, one_fewer in pairs]
    return sum(exactly[:count], never)


def repair(battle: Battle, key: int, jobs: Sequence[Job], dice: Dice, *, decline: bool = False) -> Outcome:
    """One d6 a job, then the re-rolls in the jobs' order."""
    ship = attempting(battle, key, Attempt.REPAIR)
    _check_core_jobs(ship, jobs)
    net = rerolls(ship, decline=decline)
    faces = [[dice.roll(6)] for _ in jobs]
    successes = [rolled for job, rolled in zip(jobs, faces, strict=True) if rolled[0] >= job.needs]
    failures = [rolled for job, rolled in zip(jobs, faces, strict=True) if rolled[0] < job.needs]
    for rolled in failures[:net] if net >= 0 else successes[net:]:
        rolled.append(dice.roll(6))
    lines = [_line(ship, job, rolled, net) for job, rolled in zip(jobs, faces, strict=True)]
    for job, line in zip(jobs, lines, strict=True):
        if job.core and line.good:
            ship = restored(ship, job.core)
    return battle.with_ship(ship), lines


def _check_core_jobs(ship: Ship, jobs: Sequence[Job]) -> None:
    cores = [job.core for job in jobs if job.core]
    for core in cores:
        require_failed(ship, core)
        if cores.count(core) > 1:
            raise Refusal(f"{core.label} is listed twice. A system is one job, with up to three parties.")


def _line(ship: Ship, job: Job, faces: list[int], net: int) -> Line:
    repaired = faces[-1] >= job.needs
    working = f"{job.parties} {'party needs' if job.parties == 1 else 'parties need'} {job.needs}+"
    if len(faces) > 1:
        working += ", re-rolled" if net > 0 else ", forced to re-roll"
    text = f"{job.core.label if job.core else job.system} {'repaired' if repaired else 'not repaired'}"
    return about(ship, text, dice=tuple(faces), working=working, good=repaired)

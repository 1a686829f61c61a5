"""An entry told in plain words, with every die and each step, for pages, exports and the API alike."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaigns.tables import Factions
from campaigns.wording import day, number, plural, signed
from rulebook.starfleet import gains, percentile, skills, targets
from rulebook.starfleet.cup import Roll
from rulebook.starfleet.facts import Facts, Role, Tested
from rulebook.starfleet.generation import PER_GRADE, UNPREPARED
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import Status
from rulebook.starfleet.targets import Level, Target, Terms
from ships.chain import officer_names
from ships.ledger import codec
from ships.models import Entry, Kind, State

STATUS_CHANGES = {
    Status.ACTIVE: "back on active duty",
    Status.DOCKED: "in dock",
    Status.MISSING: "missing",
    Status.DECOMMISSIONED: "decommissioned",
    Status.LOST: "lost",
}
ROLES = {
    Role.ASSIGNED: "takes command",
    Role.ACTING: "is acting captain",
    Role.RETURN: "returns to command",
    Role.CONFIRMED: "is confirmed as captain",
}
# Kinds whose own clause says all that their name would.
SELF_NAMED = {Kind.REPLACEMENTS, Kind.COMMAND, Kind.PROMOTION, Kind.STATUS, Kind.FACTION}


class Step(NamedTuple):
    """One line of working. Faces from `lucky` on are luck dice."""

    text: str
    faces: tuple[int, ...] = ()
    lucky: int = 99
    typed: bool = False

    def __str__(self) -> str:
        return f"[{' '.join(map(str, self.faces))}] {self.text}" if self.faces else self.text


@dataclass
class Account:
    entry: Entry
    facts: Facts
    rolls: dict[str, Roll]
    names: Mapping[int, str]
    factions: Factions

    @property
    def title(self) -> str:
        return self.entry.title or (self.entry.record.title if self.entry.record else "")

    @property
    def outcome(self) -> str:
        test = self.facts.test
        return "" if test is None else "passed" if test.success else "failed"

    @cached_property
    def clauses(self) -> list[str]:
        """What happened, in a few words each, the GM's title first."""
        first, *rest = [clause for clause in self._clauses() if clause]
        return [first if self.title else first[0].upper() + first[1:], *rest]

    @property
    def headline(self) -> str:
        return " · ".join(self.clauses)

    @property
    def crew_change(self) -> int:
        return (self.entry.crew or 0) - self.entry.crew_before if self.entry.crew_before else 0

    @property
    def command_change(self) -> int:
        entry = self.entry
        return entry.command - entry.command_before if entry.command and entry.command_before else 0

    def command_of(self, officer: int) -> tuple[int, int | None]:
        """The change in one officer's Command skill, and its new value, if they held the chair."""
        entry = self.entry
        if entry.commander_id == officer:
            return self.command_change if entry.commander_before_id == officer else 0, entry.command
        if entry.commander_before_id != officer or entry.command_before is None:
            return 0, None
        last = skills.bounded(entry.command_before + (self.facts.gain.command if self.facts.gain else 0))
        return last - entry.command_before, last

    @cached_property
    def steps(self) -> list[Step]:
        """Why the figures are what they are."""
        return [
            *self._start_steps(),
            *self._test_steps(),
            *self._gain_steps(),
            *self._crew_steps(),
            *self._command_steps(),
        ]

    def _clauses(self) -> Iterator[str]:
        facts, kind = self.facts, Kind(self.entry.kind)
        yield self.title
        if facts.test:
            terms = facts.test.terms
            yield f"{terms.level.title()} {'Event' if kind is Kind.EVENT else terms.skill.title() + ' Test'}"
            yield self.outcome
        elif kind not in SELF_NAMED:
            yield kind.label
        if facts.casualties:
            yield plural(facts.casualties, "casualty", "casualties")
        if facts.arrivals:
            yield f"{plural(facts.arrivals.count, 'replacement')} at {facts.arrivals.skill}"
        if facts.promotion:
            yield f"{self.names[facts.promotion.officer]} made {facts.promotion.rank.label.lower()}"
        if facts.departure:
            yield f"{self.names[facts.departure.officer]} {facts.departure.fate}"
        if facts.handover:
            rank = f"{Rank(self.entry.rank).short} " if self.entry.rank else ""
            yield f"{rank}{self.names[facts.handover.officer]} {ROLES[facts.handover.role]}"
        if facts.faction:
            yield f"passes to {self.factions.get(facts.faction).name}"
        if facts.status:
            yield STATUS_CHANGES[facts.status]

    def _table_roll(self, purpose: str, label: str, skill: int, less: str = "") -> Step:
        roll = self.rolls.get(purpose)
        if roll is None:
            return Step(f"{label} {skill}, entered by the GM")
        total = roll.total - (UNPREPARED if less else 0)
        bound = f", held to {skill}" if total != skill else ""
        return Step(f"{label}: {roll.formula}{less} = {total}{bound}", roll.faces, typed=roll.typed)

    def _start_steps(self) -> Iterator[Step]:
        if start := self.facts.start:
            yield self._table_roll("crew", "Unit" if start.ground else "Crew", start.crew)
            if start.commissioned != self.entry.date:
                yield Step(
                    f"Commissioned {day(start.commissioned)}; January gains up to this date are included"
                )

    def _test_steps(self) -> Iterator[Step]:
        if test := self.facts.test:
            roll = self.rolls["test"]
            yield Step(_roll_working(roll.faces, test), roll.faces, lucky=2, typed=roll.typed)
            yield Step(target_working(test.target, test.terms, ground=self.entry.ground))
            used = (
                (test.target.crew, self.entry.crew_before),
                (test.target.command, self.entry.command_before),
            )
            if self.entry.state == State.LIVE and any(then not in (None, now) for then, now in used):
                yield Step("Those were her skills when this was rolled. A correction has changed them since")

    def _gain_steps(self) -> Iterator[Step]:
        entry, gain = self.entry, self.facts.gain
        if entry.kind == Kind.WARGAME and (tier := gains.war_game_tier((entry.inputs or {}).get("tier", 0))):
            chance = self.rolls.get("chance")
            result = "" if chance is None else f": {'won' if gain else 'missed'}"
            yield Step(
                tier_terms(tier) + result, chance.faces if chance else (), typed=bool(chance and chance.typed)
            )
        if gain is None:
            if self.facts.status is Status.LOST and entry.kind in (Kind.EVENT, Kind.BATTLE):
                yield Step("A lost ship gains nothing")
            return
        if point := self.rolls.get("point"):
            yield Step(
                f"One point at random, to {('Command', 'Crew')[point.total - 1]}",
                point.faces,
                typed=point.typed,
            )
        for name, before, points in (
            ("Crew", entry.crew_before, gain.crew),
            ("Command", entry.command_before, gain.command),
        ):
            if before is None:
                if points and not entry.ground:
                    yield Step(f"{name} +{points} lapsed: nobody was in command")
            elif before + points > skills.HIGHEST:
                yield Step(f"{name} +{points} capped at {skills.HIGHEST}")
            elif points and name == "Command" and entry.commander_before_id != entry.commander_id:
                earner = self.names[entry.commander_before_id or 0]
                yield Step(f"Command +{points} went to {earner}, making {before + points}")

    def _crew_steps(self) -> Iterator[Step]:
        entry, facts = self.entry, self.facts
        if facts.arrivals and entry.crew_before:
            if "crew" in self.rolls:
                yield self._table_roll("crew", "Replacements", facts.arrivals.skill)
            count = facts.arrivals.count
            yield Step(
                _blend_working(
                    skills.blend(entry.aboard - count, entry.crew_before, count, facts.arrivals.skill)
                )
            )
        if change := facts.adjustment:
            figures = {
                "Crew": change.crew,
                "Command": change.command,
                "Complement": change.complement,
                "Aboard": change.aboard,
            }
            text = ", ".join(f"{name} {signed(value)}" for name, value in figures.items() if value)
            held = (change.crew, change.command) != (self.crew_change, self.command_change)
            yield Step(
                f"By hand: {text}" + (f", held within {skills.LOWEST}–{skills.HIGHEST}" if held else "")
            )
        if facts.casualties or facts.arrivals or (change and (change.complement or change.aboard)):
            yield Step(f"{number(entry.aboard)} of {number(entry.complement)} aboard")

    def _command_steps(self) -> Iterator[Step]:
        handover, skill = self.facts.handover, self.entry.command
        if handover is None or skill is None:
            return
        if handover.by_grade:
            yield Step(f"Command {skill}: the last commander's, less {PER_GRADE} for each grade below")
        elif handover.skill is None:
            yield Step(f"Command {skill}: the skill that they last had")
        else:
            roll = self.rolls.get("command")
            unprepared = roll and handover.role is Role.ACTING and skills.bounded(roll.total) != skill
            yield self._table_roll(
                "command",
                "Command",
                skill,
                f" − {UNPREPARED} (not the executive officer)" if unprepared else "",
            )


def accounts(entries: Iterable[Entry]) -> list[Account]:
    """Select each entry's `record` with it. Officers' names cost one more query, if any is named."""
    read = [(entry, codec.load_facts(entry.facts)) for entry in entries]
    wanted = {
        officer
        for entry, facts in read
        if facts.officer
        for officer in (facts.officer, entry.commander_before_id, facts.departure and facts.departure.officer)
        if officer
    }
    names = officer_names(wanted)
    factions = Factions()
    return [
        Account(entry, facts, {roll.purpose: roll for roll in codec.load_rolls(entry.dice)}, names, factions)
        for entry, facts in read
    ]


def target_working(target: Target, terms: Terms, *, ground: bool) -> str:
    crew = f"{'Unit' if ground else 'Crew'} {target.crew}"
    crew += f" − {target.penalty} penalty" if target.penalty else ""
    if target.crew is None:
        text = f"Command {target.command}"
    elif target.command is None:
        text = f"{crew} = {target.skill}" if target.penalty else crew
    else:
        text = f"({crew} + Command {target.command}) ÷ 2 = {target.skill}"
    if terms.level is Level.SIMPLE:
        text += f"; Simple × 2 = {target.levelled}"
    elif terms.level is not Level.ROUTINE:
        cut = f"{targets.REDUCTIONS[terms.level]}% ({target.skill - target.levelled})"
        text += f"; {terms.level.title()} − {cut} = {target.levelled}"
    extras = [f"ICON {signed(terms.icon)} gives {signed(targets.icon_points(terms.icon))}"] * bool(terms.icon)
    extras += [f"modifier {signed(terms.modifier)}"] * bool(terms.modifier)
    return f"{text}; {', '.join(extras)}, making {number(target.number)}" if extras else text


def tier_terms(tier: gains.Tier) -> str:
    size = f"{tier.smallest}–{tier.largest} ships" if tier.largest else f"{tier.smallest} or more ships"
    prize = "one point at random" if tier.stake.at_random else "+1 to both skills"
    return f"{size}, {prize}" if tier.percent == 100 else f"{size}, a {tier.percent}% chance of {prize}"


def _roll_working(faces: tuple[int, ...], test: Tested) -> str:
    luck = "".join(f" − {face}" for face in percentile.luck(faces))
    rolled = f"{percentile.natural(faces)}{luck} luck = {test.roll}" if luck else str(test.roll)
    return f"{rolled} against {number(test.target.number)}"


def _blend_working(mix: skills.Blend) -> str:
    total = mix.veteran_part + mix.arriving_part
    return (
        f"{mix.veteran_skill} × {mix.veteran_share}% = {mix.veteran_part}, "
        f"{mix.arriving_skill} × {mix.arriving_share}% = {mix.arriving_part}; "
        f"{mix.veteran_part} + {mix.arriving_part} = {total}"
        + (f", held between the two skills at {mix.skill}" if total != mix.skill else "")
    )

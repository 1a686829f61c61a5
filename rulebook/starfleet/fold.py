"""A standing and an entry's facts in; the next standing, or a refusal, out."""

from datetime import date

from rulebook.refusal import Refusal
from rulebook.starfleet import gains, skills, targets
from rulebook.starfleet.command import Bridge
from rulebook.starfleet.facts import Adjustment, Arrivals, Facts, Start, Tested
from rulebook.starfleet.gains import Gain
from rulebook.starfleet.standing import IN_SERVICE, Career, Standing, Status


def serving(standing: Standing | None) -> Standing:
    """The standing of a ship to which things can still happen."""
    if standing is None:
        raise Refusal("Not yet in service on that date.")
    if standing.status not in IN_SERVICE:
        raise Refusal(f"Already {standing.status} by that date.")
    return standing


def apply(
    before: Standing | None, facts: Facts, ship: int, day: date, careers: dict[int, Career]
) -> Standing:
    """Apply one entry. `careers` is shared by all the ships being folded, and is updated."""
    bridge = Bridge(ship, day, careers)
    if before and before.status not in IN_SERVICE and facts.promotion and not (facts.start or facts.handover):
        # An officer outlives their ship, and can be promoted while waiting for the next.
        bridge.promote(before, facts.promotion)
        return before
    standing = _start(before, facts.start, day) if facts.start else serving(before)
    if facts.shakedown:
        if standing.shakedown:
            raise Refusal("A ship has only one shakedown for each commissioning.")
        standing = standing._replace(shakedown=True)
    if facts.gain:
        standing = _gain(standing, facts.gain)
    if facts.casualties:
        if facts.casualties > standing.aboard:
            raise Refusal(f"{facts.casualties:,} casualties, but only {standing.aboard:,} are aboard.")
        standing = standing._replace(aboard=standing.aboard - facts.casualties)
    if facts.arrivals:
        standing = _replace_crew(standing, facts.arrivals)
    if facts.adjustment:
        standing = _adjust(standing, facts.adjustment)
    if facts.promotion:
        standing = bridge.promote(standing, facts.promotion)
    if facts.departure:
        standing = bridge.depart(standing, facts.departure)
    if facts.handover:
        standing = bridge.hand_over(standing, facts.handover)
    if facts.faction is not None:
        standing = standing._replace(faction=facts.faction)
    if facts.status:
        standing = _change_status(standing, facts.status, bridge)
    return standing


def january(standing: Standing, year: int) -> Standing:
    return _gain(standing, gains.JANUARY)._replace(next_gain=year + 2)


def on_day(standing: Standing, day: date) -> Standing:
    """The standing with every January gain up to `day` counted in."""
    due = gains.januaries_due(standing.next_gain, day)
    if not due:
        return standing
    total = Gain(len(due) * gains.JANUARY.command, len(due) * gains.JANUARY.crew)
    return _gain(standing, total)._replace(next_gain=due[-1] + 2)


def doubt(before: Standing, test: Tested) -> int | None:
    """The target that a recorded Test would have now, if that would turn its outcome.

    Refuses a Test that could not now be taken at all.
    """
    number = targets.target(before, test.terms).number
    return number if (test.roll <= number) != test.success else None


def _start(before: Standing | None, start: Start, day: date) -> Standing:
    if start.again and (before is None or before.status in IN_SERVICE):
        raise Refusal("Only a decommissioned or lost ship can be recommissioned.")
    if not start.again and before is not None:
        raise Refusal("Already commissioned by that date.")
    if start.commissioned > day:
        raise Refusal("Skills cannot have been computed before the commissioning date.")
    if start.aboard > start.complement:
        raise Refusal(f"{start.aboard:,} aboard is more than the complement of {start.complement:,}.")
    return Standing(
        status=Status.ACTIVE,
        ground=start.ground,
        faction=start.faction,
        commissioned=start.commissioned,
        complement=start.complement,
        aboard=start.aboard,
        crew=skills.bounded(start.crew),
        shakedown=start.shakedown,
        next_gain=gains.first_january(start.commissioned, after=day),
    )


def _gain(standing: Standing, gain: Gain) -> Standing:
    command = None if standing.command is None else skills.bounded(standing.command + gain.command)
    return standing._replace(crew=skills.bounded(standing.crew + gain.crew), command=command)


def _replace_crew(standing: Standing, arrivals: Arrivals) -> Standing:
    vacancies = standing.complement - standing.aboard
    if arrivals.count > vacancies:
        raise Refusal(f"{arrivals.count:,} replacements, but {vacancies or 'no'} vacancies.")
    mixed = skills.blend(standing.aboard, standing.crew, arrivals.count, arrivals.skill)
    return standing._replace(crew=mixed.skill, aboard=standing.aboard + arrivals.count)


def _adjust(standing: Standing, change: Adjustment) -> Standing:
    if change.command and standing.command is None:
        raise Refusal("Nobody is in command, so there is no Command skill to adjust.")
    complement = standing.complement + change.complement
    if not 1 <= complement <= skills.LARGEST_COMPLEMENT:
        raise Refusal(
            f"The complement would be {complement:,}; it must be 1 to {skills.LARGEST_COMPLEMENT:,}."
        )
    # Shrinking the complement alone sends the surplus ashore.
    aboard = standing.aboard + change.aboard if change.aboard else min(standing.aboard, complement)
    if not 0 <= aboard <= complement:
        raise Refusal(f"That would leave {aboard:,} aboard, of a complement of {complement:,}.")
    return _gain(standing, Gain(change.command, change.crew))._replace(complement=complement, aboard=aboard)


def _change_status(standing: Standing, status: Status, bridge: Bridge) -> Standing:
    if status == standing.status:
        raise Refusal(f"Already {status} on that date.")
    if status in IN_SERVICE:
        return standing._replace(status=status)
    return bridge.release(standing)._replace(status=status, next_gain=None)

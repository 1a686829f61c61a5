"""How facts about officers change a ship's standing and their own careers."""

from dataclasses import dataclass
from datetime import date

from rulebook.refusal import Refusal
from rulebook.starfleet import skills
from rulebook.starfleet.facts import Departure, Fate, Handover, Promotion, Role
from rulebook.starfleet.generation import PER_GRADE
from rulebook.starfleet.standing import Career, Standing


class OfficerRefusal(Refusal):
    """A refusal whose message wants the officer's name in front."""

    def __init__(self, officer: int, message: str) -> None:
        super().__init__(message)
        self.officer = officer


def skill_by_grade(skill: int, rank: int, successor_rank: int) -> int:
    return skills.bounded(skill - PER_GRADE * max(0, rank - successor_rank))


@dataclass(slots=True)
class Bridge:
    """One ship's chair on one day. Its methods return the new standing, and update `careers`."""

    ship: int
    day: date
    careers: dict[int, Career]

    def promote(self, standing: Standing, promotion: Promotion) -> Standing:
        officer = promotion.officer
        career = self._available(officer, promotion.rank)
        self.careers[officer] = career._replace(rank=promotion.rank, since=self.day)
        return standing._replace(rank=promotion.rank) if standing.commander == officer else standing

    def depart(self, standing: Standing, departure: Departure) -> Standing:
        officer = departure.officer
        if officer not in (standing.commander, standing.captain):
            raise OfficerRefusal(officer, "is not in command here on that date.")
        if standing.commander == officer:
            standing = self._step_down(standing)
        if standing.captain == officer and departure.fate is not Fate.INCAPACITATED:
            standing = self._end_captaincy(standing)
        if departure.fate is Fate.KILLED:
            self.careers[officer] = self.careers[officer]._replace(dead=True)
        return standing

    def hand_over(self, standing: Standing, handover: Handover) -> Standing:
        officer, role = handover.officer, handover.role
        self._available(officer, handover.rank)
        self._check_role(standing, handover)
        standing = self._step_down(standing)
        if role in (Role.ASSIGNED, Role.CONFIRMED):
            standing = self._end_captaincy(standing)._replace(captain=officer)
        career = self.careers.get(officer) or Career(handover.rank)
        skill = self._skill(standing, handover, career)
        self.careers[officer] = career._replace(
            holds=self.ship,
            last_ship=self.ship,
            captaincies=career.captaincies + (role in (Role.ASSIGNED, Role.CONFIRMED)),
            since=self.day,
        )
        return standing._replace(
            command=skill, commander=officer, rank=career.rank, former_command=None, former_rank=None
        )

    def release(self, standing: Standing) -> Standing:
        """A ship that leaves service frees her officers. Her last figures stay on her record."""
        self._end_captaincy(self._step_down(standing))
        return standing

    def _available(self, officer: int, rank: int) -> Career:
        career = self.careers.get(officer) or Career(rank)
        if career.dead:
            raise OfficerRefusal(officer, "is dead by that date.")
        if career.holds not in (None, self.ship):
            raise OfficerRefusal(officer, "commands another ship on that date.")
        return career

    def _check_role(self, standing: Standing, handover: Handover) -> None:
        officer, role = handover.officer, handover.role
        commands, is_captain = standing.commander == officer, standing.captain == officer
        if standing.ground:
            raise Refusal("A ground unit has no commander.")
        if role is Role.CONFIRMED:
            if not commands or is_captain:
                raise OfficerRefusal(officer, "is not the acting captain on that date.")
        elif commands:
            raise OfficerRefusal(officer, "is already in command on that date.")
        elif role is Role.RETURN and not is_captain:
            raise OfficerRefusal(officer, "is not this ship's captain on that date.")
        elif role is not Role.RETURN and is_captain:
            raise OfficerRefusal(officer, "is this ship's captain: record their return instead.")

    def _skill(self, standing: Standing, handover: Handover, career: Career) -> int:
        if handover.skill is not None:
            return skills.bounded(handover.skill)
        if handover.by_grade:
            if standing.former_command is None or standing.former_rank is None:
                raise OfficerRefusal(handover.officer, "follows no captain whose skill could be passed down.")
            return skill_by_grade(standing.former_command, standing.former_rank, career.rank)
        if career.skill is None:
            raise OfficerRefusal(handover.officer, "has no earlier Command skill to take up on that date.")
        return career.skill

    def _step_down(self, standing: Standing) -> Standing:
        officer = standing.commander
        if officer is None:
            return standing
        holds = self.ship if officer == standing.captain else None
        career = self.careers[officer]
        self.careers[officer] = career._replace(skill=standing.command, holds=holds, since=self.day)
        return standing._replace(
            command=None,
            commander=None,
            rank=None,
            former_command=standing.command,
            former_rank=standing.rank,
        )

    def _end_captaincy(self, standing: Standing) -> Standing:
        if standing.captain is not None:
            career = self.careers[standing.captain]
            self.careers[standing.captain] = career._replace(holds=None, since=self.day)
        return standing._replace(captain=None)

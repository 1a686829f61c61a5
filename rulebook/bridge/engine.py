"""The one way to change a combat."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rulebook.bridge import commands, floor, harm, muster, overrides, turns
from rulebook.bridge.actions import conditions, taking
from rulebook.bridge.combat import Combat, LogLine, Paused, Seat
from rulebook.bridge.commands import Act, ActNow, Answer, Command, EndTurn, Pass, Recover, SetOrder
from rulebook.bridge.table import Cup, Table, Unanswered
from rulebook.dice import Generator
from rulebook.refusal import Forbidden, Refusal

_HANDLERS: dict[type, Callable[[Table, Any], None]] = {
    Act: taking.take,
    EndTurn: floor.end_turn,
    ActNow: floor.act_now,
    SetOrder: floor.set_order,
    Pass: floor.hand_over,
    Recover: floor.recover,
    commands.NextRound: floor.next_round,
    commands.Override: overrides.override,
    commands.SetUp: overrides.set_up,
    commands.GiveTurn: overrides.give_turn,
    commands.Inflict: overrides.inflict,
    commands.Grant: overrides.grant,
    commands.Clear: overrides.clear,
    commands.Narrate: overrides.narrate,
    commands.AddShip: muster.add_ship,
    commands.AddOfficer: muster.add_officer,
    commands.RemoveShip: muster.remove_ship,
}


class Played(NamedTuple):
    combat: Combat
    lines: list[LogLine]


def play(
    combat: Combat, seat: Seat, command: Command, generator: Generator, typed: Sequence[int] = ()
) -> Played:
    """Carry out a command on a copy of the combat, as far as its end or its next question.

    `typed` faces are used first, in the order that the rules roll them; the generator rolls the rest.
    """
    typist = None if seat.gm else combat.sides_of(seat)
    if isinstance(command, Answer):
        paused = _answered(combat, seat, command)
        cup = Cup(generator, typed, typist, paused)
        played = _run(paused.before, paused.seat, paused.command, cup, [*paused.answers, command])
        return Played(played.combat, played.lines[paused.lines_logged :])
    if not seat.gm:
        _authorize(combat, seat, command)
    if combat.paused:
        if isinstance(command, Act):
            # An empty pool says more than the question does.
            taking.prepare(combat, seat, command)
        raise Refusal(conditions.OPEN_QUESTION)
    return _run(combat, seat, command, Cup(generator, typed, typist), [])


def _run(before: Combat, seat: Seat, command: Command, cup: Cup, answers: list[Answer]) -> Played:
    table = Table(before.model_copy(deep=True), seat, cup, answers)
    try:
        _HANDLERS[type(command)](table, command)
        for ship in table.combat.ships:
            harm.reassess(table, ship)
        turns.carry_on(table)
    except Unanswered as pause:
        table.combat.paused = Paused(
            question=pause.question,
            before=before,
            command=command,
            seat=seat,
            faces=cup.faces,
            typing_ends=cup.typing_ends,
            answers=answers,
            lines_logged=len(table.lines),
        )
    cup.finish()
    return Played(table.combat, table.lines)


def _answered(combat: Combat, seat: Seat, answer: Answer) -> Paused:
    if combat.paused is None or combat.paused.question.id != answer.question:
        raise Refusal("That question has already been answered.")
    open_to_seat = [
        option.value for option in combat.paused.question.options if seat.speaks_for(option.officers)
    ]
    if answer.choice not in open_to_seat:
        raise Refusal(
            "That answer is not yours to give." if not seat.gm else "That is not one of the answers."
        )
    return combat.paused


def _authorize(combat: Combat, seat: Seat, command: Command) -> None:
    if not isinstance(command, Act | EndTurn | ActNow | SetOrder | Pass | Recover):
        raise Forbidden("Only the GM can do that.")
    ship = next((ship for ship in combat.ships if ship.key == command.ship), None)
    if ship is None or not seat.speaks_for([officer.key for officer in ship.officers]):
        raise Refusal("You have no officer on that ship.")
    if isinstance(command, Act | Recover):
        if command.officer not in seat.officers:
            raise Refusal("You can act only for your own officers.")
    elif not seat.speaks_for([*ship.deciders, *([command.officer] if isinstance(command, Pass) else [])]):
        raise Refusal("That is for the captain to decide.")

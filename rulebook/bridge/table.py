"""What the rules use while they carry out one command: the combat, the dice, the log and the people."""

from collections import deque
from collections.abc import Mapping, Sequence

from rulebook.bridge.combat import Combat, Face, LogLine, Option, Paused, Question, Seat, Tone
from rulebook.bridge.commands import Answer
from rulebook.bridge.state import Ship
from rulebook.dice import Dice, Generator


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Cup:
    """The faces of one command. Those rolled before a pause come out again first."""

    def __init__(
        self,
        generator: Generator,
        typed: Sequence[int],
        typist: set[str] | None,
        paused: Paused | None = None,
    ) -> None:
        """A player types dice only for the sides in `typist`; the GM, given as None, for anything."""
        self._typed, self._rolled = Dice(generator, typed), Dice(generator)
        self._typist = typist
        self.faces = list(paused.faces) if paused else []
        self.typing_ends = list(paused.typing_ends) if paused else []
        self._earlier, self._unused = deque(self.faces), len(typed)

    @property
    def just_ran_out(self) -> bool:
        """Whether the latest face was the last that someone typed."""
        return len(self.faces) - len(self._earlier) in self.typing_ends

    def roll(self, sides: int, side: str | None, *, opens: bool) -> Face:
        """Typed faces may run out where a roll `opens`, but not half-way through one."""
        if self._earlier:
            return self._earlier.popleft()
        dice = self._typed if self._typist is None or side in self._typist else self._rolled
        value = dice.roll(sides, optional=opens)
        self.faces.append(Face(sides=sides, value=value, typed=dice.typed))
        if dice.typed:
            self._unused -= 1
            if not self._unused:
                self.typing_ends.append(len(self.faces))
        return self.faces[-1]

    def cut(self, cards: int) -> int:
        """A place in a deck. It is never typed: a GM who deals real cards is asked for them."""
        if self._earlier:
            return self._earlier.popleft().value
        self.faces.append(Face(sides=cards, value=self._rolled.roll(cards, lowest=0)))
        return self.faces[-1].value

    def finish(self) -> None:
        self._typed.finish()


class Table:
    def __init__(self, combat: Combat, seat: Seat, cup: Cup, answers: Sequence[Answer] = ()) -> None:
        self.combat, self.seat, self.cup = combat, seat, cup
        self.lines: list[LogLine] = []
        self._answers = deque(answers)

    def roll_plain(self, sides: int) -> Face:
        """One of the GM's table dice, which do not ace."""
        return self.cup.roll(sides, None, opens=True)

    def roll_acing(self, ship: Ship, sides: int, *, opens: bool = False) -> list[Face]:
        faces = [self.cup.roll(sides, ship.side, opens=opens)]
        while faces[-1].value == sides:
            faces.append(self.cup.roll(sides, ship.side, opens=False))
        return faces

    def pick(self, among: int) -> tuple[int, list[Face]]:
        """A random index, and the die that chose it if there was a choice."""
        if among == 1:
            return 0, []
        face = self.roll_plain(among)
        return face.value - 1, [face]

    def tell(
        self, ship: Ship, text: str, tone: Tone = "plain", *, steps: str = "", dice: Sequence[Face] = ()
    ) -> None:
        """Log something that only the ship's own side learns."""
        self.lines.append(LogLine(text=text, tone=tone, steps=steps, dice=list(dice), sides=[ship.side]))

    def announce(self, ship: Ship, text: str, tone: Tone = "plain") -> None:
        """Log something that anyone who can see the ship learns."""
        self.lines.append(LogLine(text=text, tone=tone, sides=[ship.side] if ship.hidden else None))

    def proclaim(self, text: str, tone: Tone = "plain") -> None:
        self.lines.append(LogLine(text=text, tone=tone))

    def ask(
        self, ship: Ship, text: str, options: Sequence[Option], *, default: str = "", rolls: bool = False
    ) -> Answer:
        """The answer, if it has been given. Otherwise the command pauses here."""
        number = self.combat.next_id()
        if self._answers:
            return self._answers.popleft()
        default = default or options[0].value
        raise Unanswered(
            Question(id=number, ship=ship.key, text=text, options=list(options), default=default, rolls=rolls)
        )

    def ask_officers(
        self, ship: Ship, officers: list[str], text: str, labels: Mapping[str, str], *, rolls: bool = False
    ) -> str:
        options = [Option(value=value, label=label, officers=officers) for value, label in labels.items()]
        return self.ask(ship, text, options, rolls=rolls).choice

    def ask_for_dice(self, ship: Ship, officer: str, roll: str) -> None:
        """Someone who has typed their dice so far may type this roll's too."""
        if self.cup.just_ran_out:
            text = f"Roll {roll}. Type your dice, or leave them blank to have them rolled."
            self.ask_officers(ship, [officer], text, {"roll": "Roll"}, rolls=True)

    def ask_gm(self, ship: Ship, text: str, labels: Mapping[str, str], *, default: str = "") -> str:
        """Ask where the rules leave it to the GM, and log the answer."""
        options = [Option(value=value, label=label) for value, label in labels.items()]
        answer = self.ask(ship, text, options, default=default)
        self.tell(ship, f"{text} GM: {labels[answer.choice]}.", "gm", steps=answer.note)
        return answer.choice

"""A table whose dice and answers are written down beforehand."""

from collections.abc import Collection, Sequence

from data.reading.faults import item, located
from domain.core.dice import Generator
from domain.core.say import BadInput, say
from domain.core.table import NO, YES, Question, Table, Throw


class SceneTable(Table):
    """Without `faces` it rolls its own. `accepted` holds an offer and a fighter for each yes."""

    def __init__(
        self,
        seed: int,
        faces: Sequence[int] | None,
        offers: Collection[str],
        accepted: Sequence[tuple[str, int]],
    ) -> None:
        super().__init__(Generator(seed), policy=self._answer)
        self.faces = faces
        self.used = 0
        self.asked: list[Question] = []
        self._offers = offers
        self._accepted = list(accepted)

    def face(self, throw: Throw, sides: int, label: str) -> int:
        if self.faces is None:
            return super().face(throw, sides, label)
        roll = say("scene.roll", name=throw.who.name, why=throw.about, sides=sides)
        if self.used == len(self.faces):
            raise BadInput("scene.too_few_dice", count=self.used, roll=roll)
        face = self.faces[self.used]
        if not 1 <= face <= sides:
            with located(item("dice", self.used)):
                raise BadInput("scene.bad_face", face=face, roll=roll)
        self.used += 1
        return face

    def _answer(self, question: Question) -> str:
        self.asked.append(question)
        if (offer := (question.id, question.fighter)) in self._accepted:
            self._accepted.remove(offer)
            return YES
        return NO if question.id in self._offers else question.default

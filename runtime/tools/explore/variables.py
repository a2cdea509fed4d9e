"""What a mod's saved variables might hold: what scenes were seen to leave in them, and what its code writes."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from ...kernel.definitions import Definitions
from ...kernel.facts import Fact
from ...schema.codec import pack
from ..given import Facts, Given
from .frontier import Trust
from .outline import Outline
from .sides import Clues, Question, Scale, Side

_MOST_SEEN = 5
_PLAYED = ("Scenes", "Scripts", "Lib", "Actions", "Jobs")


class Variables:
    """`seen` has, for each value that a run has left in a variable, all the variables that it left."""

    def __init__(self, definitions: Definitions, facts: Facts, outline: Callable[[str], Outline | None]) -> None:
        self._catalog, self._facts, self._outline = definitions, facts, outline
        self.seen: dict[Fact, dict[bytes, Given]] = defaultdict(dict)
        self._sets = cache(self._sets_of)

    def learn(self, left: Given) -> Iterator[Fact]:
        """Gives the variables whose values are new."""
        for fact, value in left.items():
            if value is not None and value not in self.seen[fact] and len(self.seen[fact]) < _MOST_SEEN:
                self.seen[fact][value] = left
                yield fact

    def written(self, fact: Fact) -> list[Any]:
        """The literals that its mod sets it to, and None for whatever is computed."""
        sets = self._sets(fact.owner)
        return [*sets.get(fact.id, ()), *sets.get(None, ())]

    def question(self, fact: Fact) -> Question:
        def sides(clues: Clues) -> Iterator[Side]:
            now, seen, written = self._facts.get(fact), self.seen[fact], self.written(fact)
            yield from (Side(left) for value, left in seen.items() if value != now)
            values = [value for value in written if value is not None]
            if None in written:
                numbers = Scale(fact, 0, 0, -(2**53), 2**53).tested(list(clues.compared), clues)
                values += [side.given[fact] for side in numbers if not side.guess]
                values += sorted(word for _, word in clues.compared if isinstance(word, str))
            for value in dict.fromkeys(map(pack, values)):
                if value != now and value not in seen:
                    yield Side({fact: value}, False, Trust.WRITTEN)
            if None in written:
                words = sorted(word for word in clues.words if word != fact.id)
                for invented in (1, True, *sorted(clues.numbers), *words):
                    yield Side({fact: pack(invented)}, True, Trust.INVENTED)

        return Question(fact, None, sides)

    def _sets_of(self, mod: str) -> dict[str | None, list[Any]]:
        """A library sets the variables of whichever mod calls it."""
        sets = defaultdict[str | None, list[Any]](list)
        for part in _PLAYED:
            for source in self._catalog.sources[part]:
                is_setter = (source.mod == mod or part == "Lib") and ":Set" in source.text.replace(":SetStat", "")
                if is_setter and (outline := self._outline(source.label)):
                    for key, values in outline.sets.items():
                        sets[key] += values
        return sets

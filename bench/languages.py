"""A turn of three lines and a choice in French, against the same turn as it is written."""

from collections.abc import Callable, Iterator
from functools import partial

from harness import Row, side_by_side, temporary_mod
from scenes import play
from tutelage import Game

TURNS = 1000
MIDDLES = {
    "a translated turn": '"The line of turn {turn}."',
    "a translated turn with a gap": 'Game:Text("Of turn {{n}}, the line.", {{ n = {turn} }})',
}


def scene(middle: str) -> str:
    """No line comes twice, as in a real story."""
    turn = """Game:Say(Actor, "Calm", "The first of {turn}.") Game:Say(Actor, "Calm", MIDDLE)
        Game:Narrate("The third of {turn}.") Game:Choose{{ "Left at {turn}", "Right at {turn}" }}\n"""
    return "".join(turn.replace("MIDDLE", middle).format(turn=number) for number in range(TURNS))


def catalogue() -> str:
    texts = ("The first of {}.", "The line of turn {}.", "The third of {}.", "Left at {}", "Right at {}")
    every = ["Of turn {n}, the line.", *(text.format(turn) for turn in range(TURNS) for text in texts)]
    return "".join(f'msgid "{text}"\nmsgstr "« {text} »"\n\n' for text in every)


def rows() -> Iterator[Row]:
    for work, middle in MIDDLES.items():
        with temporary_mod({"Scenes/talk.lua": scene(middle), "Locale/fr.po": catalogue()}) as mod:

            def prepare(lang: str | None) -> Callable[[], int]:
                return partial(play, Game(mod, lang=lang))

            (plain, _), (french, _) = side_by_side(partial(prepare, None), partial(prepare, "fr"), runs=9)
            is_french = all(line.text.startswith("«") for line in Game(mod, lang="fr").run("talk").output)
        yield Row(work, "itself as written", french / TURNS, plain / TURNS, at_most=1.2, sound=is_french)

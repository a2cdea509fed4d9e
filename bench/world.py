"""A look costs what is in scope, and creating or nesting things costs no more each as they grow in number."""

from collections.abc import Iterator

from harness import Prepare, Row, side_by_side, temporary_mod
from tutelage import Game

IN_THE_ROOM = 20
LOOKS = 2_000
WORLD = {
    "World/bench.ulworld": {"rooms": [{"id": "here"}, {"id": "elsewhere"}]},
    "People/bench.ulpeople": {"people": [{"id": "player", "location": "here"}]},
}


def _fill(things: int) -> str:
    return f"""for i = 1, {things} do World:create {{ ["in"] = i <= {IN_THE_ROOM} and "here" or "elsewhere" }} end
      return #World:scope()"""


def _nest(depth: int) -> str:
    return f"""local holder = "here"
      for _ = 1, {depth} do holder = World:create {{ kind = "container", ["in"] = holder }} end
      World:look() return World:seen(holder)"""


def rows() -> Iterator[Row]:
    with temporary_mod(WORLD) as mod:

        def in_a_new_game(code: str) -> Prepare:
            return lambda: (lambda game: lambda: game.eval(code))(Game(mod, seed=0))

        def in_a_world_of(things: int, *codes: str) -> list[Prepare]:
            game = Game(mod, seed=0)
            game.eval(_fill(things))

            def looking(code: str) -> Prepare:
                return lambda: lambda: game.eval(f"for _ = 1, {LOOKS} do {code} end return #World:scope()")

            return [looking(code) for code in codes]

        # An undone move is in the second, so that an index rebuilt after each undo would show.
        undone = """Events:on("b", "slip", function() World:move("thing_1", "elsewhere") error() end)
          Events:emit("slip") Events:off("b") World:look()"""
        codes = {f"{LOOKS:,} looks": "World:look()", f"{LOOKS:,} looks, each after an undone move": undone}
        large, small = in_a_world_of(100_000, *codes.values()), in_a_world_of(100, *codes.values())
        for work, *contenders in zip(codes, large, small, strict=True):
            (ours, seen), (theirs, also_seen) = side_by_side(*contenders)
            sound = seen == also_seen == IN_THE_ROOM + 1
            yield Row(f"{work}, world of 100,000 things", "a world of 100", ours, theirs, at_most=1.5, sound=sound)
        del large, small, contenders

        for work, code, size in (
            ("create {:,} things", _fill, 100_000),
            ("nest and see {:,} containers", _nest, 10_000),
        ):
            contenders = [in_a_new_game(code(size)), in_a_new_game(code(size // 10))]
            (ours, result), (theirs, other) = side_by_side(*contenders, runs=2)
            yield Row(work.format(size), "a tenth as many", ours, theirs, at_most=15, sound=bool(result == other))

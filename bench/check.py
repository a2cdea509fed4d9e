"""`check` on 1,000 scenes of 200 lines, against tree-sitter parsing them and no more."""

import random
from collections.abc import Iterator

from harness import Row, side_by_side, temporary_mod
from tree_sitter import Parser
from tutelage.game.engine import Setup
from tutelage.syntax import LUA
from tutelage.tools.check.check import check

SCENES, NODES = 1000, 300
WORDS = ["the", "lamp", "harbour", "never", "you", "rain", "glass", "said", "tomorrow", "under", "cold", "ledger"]


def passage(draw: random.Random) -> str:
    """Twenty lines with eleven calls. Prose, ids and numbers all vary."""

    def prose() -> str:
        return " ".join(draw.choices(WORDS, k=draw.randint(4, 14)))

    def node() -> str:
        return f"node_{draw.randrange(NODES)}"

    return f"""-- {prose()}
Game:Narrate("{prose()}")
Game:Say(Actor, "Calm", "{prose()}")
if Knowledge:has("{node()}", {draw.randint(1, 99)}) then
  Game:Say(host, "Warm", "{prose()} " .. Player.name)
  standing = standing + {draw.randint(1, 9)}
end
_, answer = Game:Choose {{
  {{ ID = "a{draw.randrange(10**6)}", TEXT = "{prose()}" }},
  {{ ID = "ask", TEXT = "{prose()}",
    CONDITIONS = {{ {{ TYPE = "KNOWLEDGE", KNOWLEDGE = "{node()}", SCORE = {draw.randint(1, 99)} }} }} }},
}}
if answer == "ask" then
  Knowledge:learn("{node()}", {draw.randint(1, 8)})
  Player:ModifyStat("money", {draw.randint(-50, 50)})
  Game:Say(Actor, "Dry", "{prose()}")
else
  Game:Set("flag_{draw.randrange(10**6)}", standing)
  Game:Narrate("{prose()}") Game:Wait({draw.randint(1, 4)})
end
"""


def rows() -> Iterator[Row]:
    draw = random.Random(0)
    opening = 'local host, standing, answer, _ = People:get("player"), 0 '
    scenes = {f"Scenes/s{n}.lua": opening + "".join(passage(draw) for _ in range(10)) for n in range(SCENES)}
    scenes["Scenes/s0.lua"] += 'Knowledge:has("node_x")'
    nodes = [{"id": f"node_{n}", "field": "lore"} for n in range(NODES)]
    texts = [text.encode() for text in scenes.values()]

    def parse() -> None:
        parser = Parser(LUA)
        for text in texts:
            parser.parse(text)

    with temporary_mod({**scenes, "Knowledge/k.ulknowledge": {"fields": [{"id": "lore"}], "nodes": nodes}}) as mod:
        (ours, found), (theirs, _) = side_by_side(lambda: lambda: check(Setup(mods=[mod])), lambda: parse, runs=3)
    sound = [(finding.code, finding.line) for finding in found] == [("unknown-id", 201)]
    yield Row(
        "`check`, 1,000 scenes of 200 lines", "parsing them with tree-sitter", ours, theirs, at_most=3, sound=sound
    )

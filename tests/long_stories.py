"""Made-up stories of several shapes, as a mod's files. Each passage is one line of `Scenes/story.lua` that narrates."""

from random import Random

HELPERS = """local S = {}
function S.seen(id) return Game:Get(id, 0) > 0 end
function S.see(id) Game:Set(id, Game:Get(id, 0) + 1) end
return S"""


def _files(lines):
    return {"Lib/s.lua": HELPERS, "Scenes/story.lua": "\n".join(['local S = require("s")', *lines])}


def branching(seed, size):
    """Menus of once-only options, some behind earlier ones, which go back, skip ahead or end the story."""
    dice, lines = Random(seed), ["local P = {}"]
    for menu in range(size):
        offers = []
        for n in range(4):
            earlier = f"o{dice.randrange(max(menu - 8, 0), menu)}_{dice.randrange(4)}" if menu else None
            gate = (
                f' and {dice.choice(["", "not "])}S.seen("{earlier}")'
                if earlier and n > 1 and dice.random() < 0.6
                else ""
            )
            offers.append(f'not S.seen("o{menu}_{n}"){gate} and "o{menu}_{n}"')
            onward = dice.choices([menu, menu + 1, menu + dice.randint(2, 5), size], [4, 3, 3, 2])[0] if n else menu + 1
            lines += [f"function P.o{menu}_{n}()", f'  Game:Narrate("{menu}.{n}") S.see("o{menu}_{n}")']
            lines += [f"  return P.m{min(onward, size)}()", "end"]
        lines += [f"function P.m{menu}()", f"  return P[select(2, Game:Choose{{ {', '.join(offers)} }})]()", "end"]
    return _files([*lines, f"function P.m{size}() end", "P.m0()"])


def gauntlet(seed, size):
    """One way on at each fork, and two deaths. The dice and a score decide some asides."""
    dice, lines = Random(seed), []
    for fork in range(size):
        test = dice.choice([f"math.random(1000) == {fork + 1}", f'Knowledge:has("first_aid", {dice.randint(1, 99)})'])
        lines += [f"if {test} then", f'  Game:Narrate("Aside {fork}")', "end"]
        lines += [f'if Game:Choose{{ "Left", "Ahead", "Right" }} ~= {dice.randint(1, 3)} then']
        lines += [f'  Game:Narrate("Death {fork}")', "  return", "end"]
    return _files(lines)


def hub(seed, size):
    """One menu that loops over days, with its state in locals. A topic opens after another, or after long practice."""
    dice, lines = Random(seed), ["local done, skill = {}, { 0, 0, 0 }", "for day = 1, 300 do"]
    topics = ", ".join(f'"Topic {n}"' for n in range(6))
    lines += [f'  local n = Game:Choose{{ {topics}, "Leave" }}', "  if n == 7 then break end"]
    lines += ["  if n <= 3 then skill[n] = skill[n] + 1 end"]
    for event in range(size):
        gate = f"done[{dice.randrange(event)}]" if event > 2 else "true"
        gate += f" and skill[{dice.randint(1, 3)}] >= {dice.randint(3, 40)}" * (dice.random() < 0.4)
        lines += [f"  if n == {dice.randint(1, 6)} and not done[{event}] and {gate} then"]
        lines += [f'    Game:Narrate("Event {event}") done[{event}] = true', "  end"]
    return _files([*lines, "end"])


SHAPES = {"branching": branching, "gauntlet": gauntlet, "hub": hub}

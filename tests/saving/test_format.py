"""The reference saves open whole, and no damage to one gets further than a clear refusal."""

import json
from contextlib import suppress

import pytest
import reference
from harness import lines
from tutelage import Game, SaveError, ScriptError
from tutelage.saving.document import FORMAT

LATEST = reference.SAVES / f"format-{FORMAT}.json"


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_save_of_each_format_opens_whole(format):
    game = Game.open(reference.setup("regatta"), path=reference.SAVES / f"format-{format}.json")
    assert game.warnings == []
    assert format < FORMAT or game.dumps() == LATEST.read_bytes()
    assert lines(game.choose("Land"))[:2] == ["heard at sea", "Pilot (calm): sail in 9 fathoms"]
    assert game.choice.options[0].text == "Wait"
    assert game.eval("""local log = Game:Get("log")
      return Qualifications:has("harbour/ticket"), (Jobs:current()), World:locate("lamp"), World:confirmed("wreck"),
        Growth:tier("riggers"), math.type(log[1]), log[3] == "\\xff", log[10] == Player""") == (
        *(True, "sailor", "player", True),
        *(1, "float", True, True),
    )
    assert Game.open(reference.setup(), data=game.dumps()).knowledge.score("rowing") == 40


@pytest.mark.parametrize("save", [LATEST.read_bytes, lambda: reference.play().dumps()])
def test_the_reference_game_has_something_in_every_section(save):
    state = json.loads(save())["state"]
    parts = state | state["world"] | state["jobs"]
    assert [name for name, part in parts.items() if not part] == []
    assert {"lua", "handlersOff", "timers", "variables", "queuedScenes", "growth.books", "growth.sleep"} < parts.keys()


def places(value):
    """The container and key of each part, the first item of a list of like items standing for the rest."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys[:1] if isinstance(value, list) and len({type(item) for item in value}) == 1 else keys:
        yield value, key
        yield from places(value[key])


GONE = object()
WRONG = [GONE, None, "?", -1, 2**63, 1e300, [], {"$person": 1}, [[0]]]


def survives(data):
    try:
        game = Game.open(reference.setup("regatta"), data=data)
    except SaveError:
        return
    for command, argument in [
        *[(game.choose, 1)] * 4,
        (game.wait, 24 * 8),
        (game.run_code, "Game:Get('log') World:look() World:journal() Growth:all() Actions:list() Knowledge:tree()"),
        (game.do, "nap"),
    ]:
        with suppress(ScriptError):
            command(argument)
    Game.open(reference.setup(), data=game.dumps())


def test_damage_anywhere_is_refused_or_leaves_a_game_that_plays_and_saves():
    saved, faults = json.loads(LATEST.read_bytes()), []
    for turn, (container, key) in enumerate(list(places(saved))):
        whole = container.copy()
        for wrong in WRONG[turn % 3 :: 3]:
            if wrong is GONE:
                del container[key]
            else:
                container[key] = wrong
            try:
                survives(json.dumps(saved).encode())
            except Exception as error:
                faults.append(f"{key} of {str(whole)[:60]} as {wrong}: {error!r}"[:260])
            container.clear()
            container.update(whole) if isinstance(whole, dict) else container.extend(whole)
    assert not faults, "\n".join(faults)


def test_luas_memory_opens_without_its_former_values():
    saved = json.loads(LATEST.read_bytes())
    assert [entry.pop("was") for entry in saved["state"]["lua"]["tables"] if "was" in entry]
    data = json.dumps(saved, separators=(",", ":"), ensure_ascii=False).encode()
    assert (
        json.loads(Game.open(reference.setup("regatta"), data=data).dumps())["state"]
        == json.loads(LATEST.read_bytes())["state"]
    )

"""Whatever is played, saving and loading changes nothing, and neither does a step that is undone or fails."""

import reference
from harness import lines
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from tutelage import Game, ScriptError

DEEDS = st.sampled_from(
    [
        *reference.DEEDS,
        "Knowledge:learn('knots', 40) Knowledge:learn('charts', 11)",
        "Knowledge:forget('knots') Qualifications:revoke('harbour/ticket')",
        "Jobs:quit() Jobs:hire('cox')",
        "Jobs:promote() Jobs:work()",
        "Player:ModifyStat('grip', -2) Player:ModifyStat('undeclared', 1)",
        "Events:after(5, 'tide')",
        "Events:cancel(math.random(3)) Game:Set('log', nil)",
        "World:go(World:locate() == 'quay' and 'in' or 'out') World:drop('lamp')",
        "World:close('chest') World:retract('wreck') World:removeFromScope('sky', 'quay')",
        "Growth:boost('charts', -30) Growth:setDiet(nil, 'pilot')",
    ]
)
MODS = st.sampled_from(["harbour", "regatta"])


def outcome(game, command):
    try:
        step = command(game)
    except ScriptError as error:
        return "failed", str(error)
    return "done" if step.ok else "refused", step.why, lines(step), step.choice


class TwoGames(RuleBasedStateMachine):
    """`kept` is opened again only when its mods change; `saved`, at any time. `past` has what undo must bring back."""

    @initialize(seed=st.integers(0, 9))
    def start(self, seed):
        self.off, self.past = set(), []
        self.kept, self.saved = (Game.open(reference.setup(), seed) for _ in range(2))

    def reopened(self, game, off):
        return Game.open(reference.setup(*off), data=game.dumps())

    def play(self, command):
        before = self.kept.dumps()
        result = outcome(self.kept, command)
        assert outcome(self.saved, command) == result
        if result[0] == "done":
            self.past.append(before)
        else:
            assert self.kept.dumps() == before

    @precondition(lambda self: not self.kept.choice)
    @rule(deeds=st.lists(DEEDS, min_size=1, max_size=4), ending=st.sampled_from(["", "", "", "error('no')"]))
    def run_code(self, deeds, ending):
        self.play(lambda game: game.run_code(" ".join([*deeds, ending])))

    @rule(scene=st.sampled_from(["tide", "race"]))
    def run_a_scene(self, scene):
        self.play(lambda game: game.run(scene))

    @precondition(lambda self: self.kept.choice)
    @rule(answer=st.sampled_from([1, 1, 2, 3]))
    def choose(self, answer):
        self.play(lambda game: game.choose(answer))

    @precondition(lambda self: not self.kept.choice)
    @rule(action=st.sampled_from(["haul", "nap", "hail"]))
    def do(self, action):
        self.play(lambda game: game.do(action))

    @precondition(lambda self: not self.kept.choice)
    @rule(hours=st.sampled_from([0.105, 7, 24, 24 * 9, 24 * 40]))
    def wait(self, hours):
        self.play(lambda game: game.wait(hours))

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        assert self.kept.undo() and self.kept.dumps() == self.past.pop()
        if not self.saved.undo():
            self.saved = self.reopened(self.kept, self.off)

    @rule()
    def save_and_load(self):
        self.saved = self.reopened(self.saved, self.off)
        assert self.saved.last.output == []
        assert not [told for told in self.saved.warnings if told.code == "scene-changed"]

    @rule(mod=MODS)
    def turn_a_mod_off_or_on(self, mod):
        self.off ^= {mod}
        self.kept, self.saved = self.reopened(self.kept, self.off), self.reopened(self.saved, self.off)
        self.past.clear()

    @precondition(lambda self: not self.kept.choice)
    @rule(mod=MODS)
    def turn_a_mod_off_and_on_again(self, mod):
        self.saved = self.reopened(self.reopened(self.saved, self.off | {mod}), self.off)

    @invariant()
    def are_the_same_game(self):
        assert (self.kept.choice, self.kept.dumps()) == (self.saved.choice, self.saved.dumps())


TestAnyHistory = TwoGames.TestCase
TestAnyHistory.settings = settings(max_examples=30, stateful_step_count=30)

"""Food renews the potential of attributes, and the lack of it wastes them."""

from collections.abc import Sequence
from typing import Any

from ...errors import CallError
from ...kernel.clock import WORK
from ...kernel.persons import Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...schema.shapes import Record
from ...state import Cells, ColumnStore, Floats, Map, Mask, np
from ..knowledge.curve import TOP, WEEK
from ..knowledge.scores import Scores
from ..people.people import People
from . import messages as say
from .affinity import Affinity
from .library import DietDef, DietId, Ingredients
from .pace import MANY, meal_share, recovery
from .sheets import Attributes, Subject

COOKING = "cooking"


class DietKeys(Record, frozen=True):
    diet: DietId | None = None


class Nutrition:
    """Meals, diets and hunger. `_meals` counts each person's meals since midnight."""

    def __init__(self, sim: Sim, people: People, scores: Scores, attributes: Attributes, affinity: Affinity) -> None:
        self._sim, self._scores, self._sheet, self._affinity = sim, scores, attributes, affinity
        self._people, self._library = people, affinity.library
        self._diets: Map[int, str] = sim.state.map("growth.diets", [PERSON], DietId)
        self._meals: Map[int, int] = sim.state.map("growth.meals", [PERSON], int)
        self._seating: _Seating | None = None
        sim.events.declared |= dict.fromkeys(("craving", "malnourished", "starving"), "statId, personId")
        sim.events.declared["mealEaten"] = "personId"
        sim.clock.at_midnight(WORK + 110, self._end_day)
        people.facet(DietKeys, self._start)

    def credits(self, person: Person, subject: Subject) -> float | None:
        sheet = self._sheet
        return sheet.credits.cell[sheet.row(person, subject.key)] if subject in sheet.fed else None

    def cravings(self, person: Person) -> list[str]:
        rules, sheet = self._library.rules, self._sheet
        if not (rules.malnutrition and self._can_hunger(person)):
            return []
        short = [s.id for s in sheet.fed if sheet.credits.cell[sheet.row(person, s.key)] < rules.craving_below]
        return [id for id, food in self._library.foods.items() if any(map(food.nutrition.get, short))]

    def assign(self, person: Person, id: str | None) -> None:
        if id is None:
            self._diets.drop(person.index)
        else:
            self._sim.registry.require("diet", id)
            self._diets.put(person.index, id)

    def eat(self, person: Person, foods: Ingredients, cook: Person | None) -> str | None:
        """Have a meal, or give the reason why it would not count."""
        rules, sheet = self._library.rules, self._sheet
        if wrong := self.wrong(foods):
            raise CallError(wrong)
        if (eaten := self._meals.get(person.index, 0)) >= rules.meals_a_day:
            return say.ENOUGH_MEALS(meals=rules.meals_a_day)
        self._meals.put(person.index, eaten + 1)
        self._sim.events.emit("mealEaten", person.id)
        for subject, served in zip(sheet.fed, self._served(foods, cook), strict=True):
            affinity, row = self._affinity.of(person, subject), sheet.claim(person, subject.key)
            credits = sheet.credits.cell[row] = sheet.credits.cell[row] * rules.credits_kept + served
            sheet.potential.cell[row] += recovery(sheet.potential.cell[row], affinity, meal_share(rules, credits))
            if credits >= rules.craving_below:
                sheet.craved.cell[row] = 0
            elif rules.malnutrition and self._can_hunger(person) and not sheet.craved.cell[row]:
                sheet.craved.cell[row] = 1
                self._sim.events.emit("craving", subject.id, person.id)
        return None

    def wrong(self, foods: Ingredients) -> str | None:
        """Why this is no meal at all."""
        unknown = (self._sim.registry.unknown("food", id) for id in foods if id not in self._library.foods)
        return self._library.too_many(foods) or next(unknown, None)

    def menu(self, diet: DietDef) -> tuple[list[str], Person | None]:
        """What the hall serves and who cooks it, leaving out whatever belongs to a mod that is off."""
        return [id for id in diet.foods if id in self._library.foods], self._sim.persons.present.get(diet.cook or "")

    def _served(self, foods: Sequence[str], cook: Person | None) -> list[float]:
        """The credits in a meal, for each attribute that is fed."""
        cooking, count = self._scores.tree.nodes.get(COOKING), len(foods) or 1
        skill = self._scores.score(cook, cooking) / TOP if cook and cooking else 0
        parts = count - skill * (count - 1) / 2
        nutrition = [self._library.foods[id].nutrition for id in foods]
        return [sum(each.get(subject.id, 0) for each in nutrition) / parts for subject in self._sheet.fed]

    def _can_hunger(self, person: Person) -> bool:
        return person.index == 0 or self._diets.get(person.index) in self._library.diets

    def _start(self, person: Person, entry: DietKeys, is_new: bool) -> None:
        if entry.diet is not None and person.index not in self._diets.data:
            self._people.check_named(person, "diet", entry.diet)
            self._diets.put(person.index, entry.diet)

    def _end_day(self) -> None:
        if self._sheet.fed:
            self._sheet.enrol()
            stamp = self._sheet.store.shape, self._diets.version
            if self._seating is None or self._seating.stamp != stamp:
                self._seating = _Seating(self._sheet, self._halls(), stamp)
            self._serve(self._seating)
            if self._library.rules.malnutrition:
                self._waste(self._seating.hungers)
        for index in list(self._meals.data):
            self._meals.drop(index)

    def _halls(self) -> Any:
        """For each person, their diet's place in load order from 1, or 0."""
        places = {id: place for place, id in enumerate(self._library.diets, 1)}
        halls = np.zeros(len(self._sim.persons.everyone), np.intp)
        halls[list(self._diets.data)] = [places.get(id, 0) for id in self._diets.data.values()]
        halls[0] = 0
        return halls

    def _serve(self, seating: "_Seating") -> None:
        sheet, rules, events = self._sheet, self._library.rules, self._sim.events
        served = seating.served([self._served(*self.menu(diet)) for diet in self._library.diets.values()])
        # A day without a meal costs the player what a meal does. Nobody has more meals than count.
        spared = [index for index, eaten in self._meals.data.items() if index == 0 or eaten >= rules.meals_a_day]
        people, hungry, diners = sheet.whole(sheet.store.person), seating.hungry, seating.diners
        if spared:
            hungry, diners = (rows[~np.isin(people[rows], spared)] for rows in (hungry, diners))
        credits, potential = sheet.whole(sheet.credits), sheet.whole(sheet.potential)
        credits[hungry] = credits[hungry] * rules.credits_kept + served[hungry]
        share = seating.taken_as_fed * meal_share(rules, rules.start_credits)
        share[diners] = meal_share(rules, credits[diners], MANY)
        potential += recovery(potential, self._affinity.of_rows(sheet), share, MANY)
        if events.wanted("mealEaten"):
            for index in np.unique(people[diners]).tolist():
                events.emit("mealEaten", self._sim.persons.everyone[index].id, about=index)

    def _waste(self, hungers: Mask) -> None:
        sheet, rules, stats = self._sheet, self._library.rules, self._scores.stats
        store, events, everyone = sheet.store, self._sim.events, self._sim.persons.everyone
        craved, short = sheet.whole(sheet.craved), sheet.whole(sheet.credits) < rules.craving_below
        np.copyto(craved, (craved + 1) * short, where=hungers)
        rows = np.flatnonzero(short & hungers)
        for subject in sheet.fed if len(rows) else ():
            own = rows[store.key.array[rows] == subject.key]
            people, days = store.person.array[own], craved[own] - 1
            wasting = (days >= rules.malnourished_days) & ((days - rules.malnourished_days) % WEEK == 0)
            if wasting.any():
                cells = Cells(stats.store, people[wasting], store.key.array[own[wasting]])
                stats.modify_all(stats.stat(subject.id), cells, -rules.weekly_loss)
            struck = {"craving": days == 0, "malnourished": wasting, "starving": days == rules.starving_days}
            for event, whom in struck.items():
                for index in people[whom].tolist() if events.wanted(event) else ():
                    events.emit(event, subject.id, everyone[index].id, about=index)


class _Seating:
    """Who eats where, by row of the sheet. Those who hunger are the player and whoever dines in a hall."""

    def __init__(self, sheet: Attributes, halls: Any, stamp: tuple[int, ...]) -> None:
        self.stamp = stamp
        people, fed = sheet.whole(sheet.store.person), sheet.rows_in_play(sheet.fed)
        places = [sheet.fed.index(each) if each in sheet.fed else 0 for each in sheet.subjects.values()]
        self._places = halls[people] * fed, sheet.store.spread(ColumnStore.by_key(places, 0), slice(sheet.store.size))
        self.hungers: Mask = (self._places[0] > 0) | (fed & (people == 0))
        self.hungry, self.diners = np.flatnonzero(self.hungers), np.flatnonzero(self._places[0])
        self.taken_as_fed = (fed & ~self.hungers).astype(float)
        self._width = len(sheet.fed)
        self._served: tuple[list[list[float]], Floats] | None = None

    def served(self, menus: list[list[float]]) -> Floats:
        """The credits that each row gets, given those of each hall."""
        if self._served is None or self._served[0] != menus:
            self._served = menus, np.array([[0.0] * self._width, *menus])[self._places]
        return self._served[1]

---@meta
-- tutelage's Lua API. Written by `python -m tutelage.tools.reference`: do not edit.

---@alias EventName
---| string
---| "actionDone" # (id, hours, personId)
---| "actionInterrupted" # (id, hours, personId)
---| "bookRead" # (id, personId)
---| "craving" # (statId, personId)
---| "dayStarted" # (day)
---| "factEstablished" # (id, personId)
---| "gameLoaded" # ()
---| "guildChanged" # (guildId, tier, personId)
---| "influenceGained" # (id, personId)
---| "jobChanged" # (jobId, rank, personId)
---| "knowledgeChanged" # (id, score, personId, scoreBefore)
---| "malnourished" # (statId, personId)
---| "mealEaten" # (personId)
---| "modUpdated" # (modId, oldVersion, newVersion)
---| "newGame" # ()
---| "qualificationGained" # (id, personId)
---| "qualificationLost" # (id, personId)
---| "relationChanged" # (id, value, fromId, toId)
---| "settingChanged" # (id, value)
---| "shiftWorked" # (id, hours, personId)
---| "starving" # (statId, personId)
---| "statChanged" # (id, value, personId)
---| "stepEnded" # ()
---| "suppositionGained" # (id, personId)
---| "techniqueLearned" # (id, potential, personId)
---| "thingKnown" # (id, personId)
---| "turnEnded" # (verb, id, personId)

---What can be done, and doing it.
---@class Actions
Actions = {}

---Nil if the action can be done now, else the first reason why not.
---@param id string
---@param person? Person|string
---@return string?
function Actions:why(id, person) end

---Do the action, which moves the clock. If it is refused, nothing changes.
---@param id string
---@param options? RunOptions
---@return boolean
---@return string?
function Actions:run(id, options) end

---What the action costs and gives in these hours, as far as its `EFFECTS` say.
---@param id string
---@param hours? number
---@param target? string
---@param person? Person|string
---@return Yield[]
function Actions:preview(id, hours, target, person) end

---Every action, bar those with a failed `HIDES` condition.
---@param person? Person|string
---@return ActionInfo[]
function Actions:list(person) end

---Handlers, events and saved timers.
---@class Events
Events = {}

---Call the handler at each such event. `mod` is a label for `off`. Register in `Scripts/` to make it last.
---@param mod string
---@param name EventName
---@param handler function
function Events:on(mod, name, handler) end

---Remove one handler, all of that label's for the event, or all of that label's.
---@param mod string
---@param name? string
---@param handler? function
function Events:off(mod, name, handler) end

---Raise an event. Each handler gets its own copy of the arguments, which are plain data or people.
---@param name string
---@param ... any
function Events:emit(name, ...) end

---Raise the event once, a minute or more from now. Gives the timer's id.
---@param hours number
---@param name string
---@param ... any
---@return integer
function Events:after(hours, name, ...) end

---Raise the event again and again. Gives the timer's id.
---@param hours number
---@param name string
---@param ... any
---@return integer
function Events:every(hours, name, ...) end

---Stop a timer. False if it is not pending.
---@param id integer|nil
---@return boolean
function Events:cancel(id) end

---Potential and affinity. An `id` is a skill (a learned node) or an attribute (a stat).
---
---An unpaced one has a potential of 100.
---@class Growth
Growth = {}

---The percentage by which practice is multiplied.
---@param id string
---@param person? Person|string
---@return number
function Growth:potential(id, person) end

---Where potential returns to; and second, what moves that away from 100.
---@param id string
---@param person? Person|string
---@return number
---@return AffinityPart[]
function Growth:affinity(id, person) end

---A sentence in the person's voice, on their level, liking and present interest.
---@param id string
---@param person? Person|string
---@return string
function Growth:describe(id, person) end

---How the person stands in each paced skill, and then in each paced attribute.
---@param person? Person|string
---@return GrowthStanding[]
function Growth:all(person) end

---The mean affinity for what the job LEARNS.
---@param job string
---@param person? Person|string
---@return number
function Growth:suited(job, person) end

---`suited`, with a word and a colour for it.
---@param job string
---@param person? Person|string
---@return Suitedness
function Growth:suitedness(job, person) end

---Every influence that a mod defines, in load order.
---@return InfluenceInfo[]
function Growth:influences() end

---Whole years, or nil for an adult who was given no age.
---@param person? Person|string
---@return integer?
function Growth:age(person) end

---The definition, or nil.
---@param guild string
---@return GuildInfo?
function Growth:guild(guild) end

---The person's tier in the guild, from 1, or nil.
---@param guild string
---@param person? Person|string
---@return integer?
function Growth:tier(guild, person) end

---The credits held for the attribute, or nil if it is not paced or no food feeds it.
---@param stat string
---@param person? Person|string
---@return number?
function Growth:nutrition(stat, person) end

---The ids of the foods that supply what the person lacks. Empty unless `rules.malnutrition` is on.
---@param person? Person|string
---@return string[]
function Growth:cravings(person) end

---One lesson in technique, such as a trainer's or a quest's reward. Gives the new potential.
---@param id string
---@param person? Person|string
---@return number
function Growth:train(id, person) end

---A potion, blessing or (negative) curse, which ignores affinity. Gives the new potential.
---@param id string
---@param points number
---@param person? Person|string
---@return number
function Growth:boost(id, points, person) end

---Raise the stat by the amount, times its potential. Gives the new value.
---@param stat string
---@param amount number
---@param person? Person|string
---@return number
function Growth:exercise(stat, amount, person) end

---Put the person under an influence, such as a chosen background. False if they already were.
---@param id string
---@param person? Person|string
---@return boolean
function Growth:influence(id, person) end

---Enter the guild's first tier, which asks its stats and its fee.
---@param guild string
---@param person? Person|string
---@return boolean
---@return string?
function Growth:join(guild, person) end

---Go up to the next tier, which asks its stats and its fee.
---@param guild string
---@param person? Person|string
---@return boolean
---@return string?
function Growth:advance(guild, person) end

---The week's lesson in a skill, for the tier's fee. The player needs the tier's master in the same room.
---@param guild string
---@param skill string
---@param person? Person|string
---@return boolean
---@return string?
function Growth:lesson(guild, skill, person) end

---A lesson from a book, once in 30 days. It moves the clock.
---@param book string
---@param person? Person|string
---@return boolean
---@return string?
function Growth:read(book, person) end

---A meal of up to four foods, which a good cook makes go further. Three meals a day count.
---@param foods string[]
---@param cook? Person|string
---@param person? Person|string
---@return boolean
---@return string?
function Growth:eat(foods, cook, person) end

---Send someone other than the player to eat in that hall each day. With nil, they are taken to be fed.
---@param diet string|nil
---@param person? Person|string
function Growth:setDiet(diet, person) end

---The catalogue of jobs, and who holds them. Everybody but the player works and is promoted unasked.
---@class Jobs
Jobs = {}

---Every job, in load order.
---@return JobInfo[]
function Jobs:all() end

---The definition, or nil.
---@param id string
---@return JobInfo?
function Jobs:get(id) end

---The job's id and the rank, from 1; or nil.
---@param person? Person|string
---@return string?
---@return integer?
function Jobs:current(person) end

---Nil if the person meets what the rank asks, else the first thing lacking.
---@param id string
---@param rank? integer
---@param person? Person|string
---@return string?
---@overload fun(self: Jobs, id: string, person?: Person|string): string?
function Jobs:why(id, rank, person) end

---The shifts worked at the present rank.
---@param person? Person|string
---@return integer
function Jobs:shifts(person) end

---Nil if the player could work a shift now, else why not.
---@return string?
function Jobs:cannotWork() end

---Take the job at its first rank, leaving any other.
---@param id string
---@param person? Person|string
---@return boolean
---@return string?
function Jobs:hire(id, person) end

---Go up one rank.
---@param person? Person|string
---@return boolean
---@return string?
function Jobs:promote(person) end

---Leave the job.
---@param person? Person|string
---@return boolean
---@return string?
function Jobs:quit(person) end

---The player's shift: once a day, on the job's days and under its CONDITIONS. It first waits for START.
---@return boolean
---@return string?
function Jobs:work() end

---New kinds of condition, and testing any.
---@class Conditions
Conditions = {}

---In `Scripts/`: make `TYPE = name` a condition. `test(condition, who)` gives true, or false and the reason.
---
---If `keys` lists those that it takes, any other is a warning where it is written. `ids` tells `check` which kind
---of id a key holds, as in `{ ITEM = "item" }`.
---@param mod string
---@param name string
---@param test function
---@param keys? string[]
---@param ids? table<string, string>
function Conditions:define(mod, name, test, keys, ids) end

---Nil if all of the conditions hold, else the reason that the first does not.
---@param conditions Condition[]
---@param person? Person|string
---@return string?
function Conditions:why(conditions, person) end

---New kinds of effect, and applying any.
---@class Effects
Effects = {}

---In `Scripts/`: make each effect that has the key `name` call `apply(effect, who, hours)`.
---
---If `keys` lists the others that it takes, any beyond them is a warning where it is written. `ids` is as for a
---condition.
---@param mod string
---@param name string
---@param apply function
---@param keys? string[]
---@param ids? table<string, string>
function Effects:define(mod, name, apply, keys, ids) end

---Apply the effects, as an action that takes no time would.
---@param effects Effect[]
---@param person? Person|string
---@return boolean
---@return string?
function Effects:apply(effects, person) end

---Each person's knowledge tree. A node that no enabled mod defines scores 0, with one warning.
---@class Knowledge
Knowledge = {}

---Whether the score is at least this.
---@param id string
---@param score? number
---@param person? Person|string
---@return boolean
---@overload fun(self: Knowledge, id: string, person?: Person|string): boolean
function Knowledge:has(id, score, person) end

---The score, from 0 to 100.
---@param id string
---@param person? Person|string
---@return integer
function Knowledge:score(id, person) end

---The same number as `score`.
---@param id string
---@param person? Person|string
---@return integer
function Knowledge:level(id, person) end

---The last band reached, from 0 to 4, and its name.
---@param id string
---@param person? Person|string
---@return integer
---@return string
function Knowledge:band(id, person) end

---Add hours of practice, without moving the clock. Refused if the node is locked, not learned or at 100.
---@param id string
---@param hours number
---@param person? Person|string
---@return Lesson
function Knowledge:learn(id, hours, person) end

---Raise a learned node to at least the score, whatever it requires. True if the score rose.
---@param id string
---@param score? number
---@param person? Person|string
---@return boolean
---@overload fun(self: Knowledge, id: string, person?: Person|string): boolean
function Knowledge:grant(id, score, person) end

---Clear a learned node's score and best score. True if there was any.
---@param id string
---@param person? Person|string
---@return boolean
function Knowledge:forget(id, person) end

---Nil if the score is reached, else one sentence on what it takes.
---@param id string
---@param score? number
---@param person? Person|string
---@return string?
---@overload fun(self: Knowledge, id: string, person?: Person|string): string?
function Knowledge:why(id, score, person) end

---Nil if all are met, else the `why` of the first that is not.
---@param requirements string[]
---@param person? Person|string
---@return string?
function Knowledge:check(requirements, person) end

---The node and score in words: "Anatomy and physiology 60 (Skilled)".
---@param id string
---@param score? number
---@return string
function Knowledge:describe(id, score) end

---Every node, by field, then tier, then load order.
---@param person? Person|string
---@return NodeStanding[]
function Knowledge:tree(person) end

---The definition alone, or nil.
---@param id string
---@return NodeInfo?
function Knowledge:get(id) end

---Every field, by `order` and then load order.
---@return FieldInfo[]
function Knowledge:fields() end

---The other mods.
---@class Mods
Mods = {}

---Whether the mod is enabled.
---@param id string
---@return boolean
function Mods:has(id) end

---The version in the mod's manifest, or nil if the mod is not enabled.
---@param id string
---@return string?
function Mods:version(id) end

---A copy of what that mod saved with `Game:Set`. The default if there is nothing, or the mod is off.
---@param id string
---@param key string
---@param default? any
---@return any
function Mods:get(id, key, default) end

---In `Scripts/`: tell `check` of an id of a mod's own kind, such as an item's. In play it does nothing.
---@param kind string|number
---@param id string|number
function Mods:declareId(kind, id) end

---Warn modders of a mistake that the game can outlive, as a library may. Each message is given once.
---@param message string|number
function Mods:warn(message) end

---Screens that mods add.
---@class Panels
Panels = {}

---In `Scripts/`: add a screen. `rows(who)` gives a list of `PanelRow`, and may only read the game.
---@param mod string
---@param id string
---@param name string|number
---@param rows function
function Panels:define(mod, id, name, rows) end

---The panel's rows as they stand now.
---@param id string
---@param person? Person|string
---@return PanelRow[]
function Panels:get(id, person) end

---Every panel, in the order that they were defined.
---@return PanelInfo[]
function Panels:list() end

---Everyone in the game.
---@class People
People = {}

---The person, or nil.
---@param id Person|string
---@return Person?
function People:get(id) end

---Everyone, the player first, in order of creation.
---@return Person[]
function People:all() end

---Make a person from the keys of a `.ulpeople` entry. Without an id, one is made.
---@param entry PersonEntry
---@return Person
function People:create(entry) end

---Degrees, licences and certificates, named in full: `Mod/id`.
---@class Qualifications
Qualifications = {}

---Whether the person holds it.
---@param id string
---@param person? Person|string
---@return boolean
function Qualifications:has(id, person) end

---Award it. False if it was already held. One that no mod declares is an error.
---@param id string
---@param person? Person|string
---@return boolean
function Qualifications:grant(id, person) end

---Take it away. False if it was not held.
---@param id string
---@param person? Person|string
---@return boolean
function Qualifications:revoke(id, person) end

---The ids of all that the person holds, in load order.
---@param person? Person|string
---@return string[]
function Qualifications:list(person) end

---People's routines. `World:locate` and `World:people` say where they are now.
---@class Schedules
Schedules = {}

---Their habits, their workplace and their home. The first that fits the clock is where they are.
---@param person? Person|string
---@return Haunt[]
function Schedules:usual(person) end

---What the mods' manifests let the player change.
---@class Settings
Settings = {}

---The value of the calling mod's setting, or of another's as `mod/id`.
---@param id string
---@return any
function Settings:get(id) end

---Change it, and raise `settingChanged`. A value that it does not take is an error.
---@param id string
---@param value any
function Settings:set(id, value) end

---Every setting of the enabled mods, in load order.
---@return SettingInfo[]
function Settings:list() end

---Scenes, the clock, and the calling mod's saved variables.
---@class Game
Game = {}

---A line of dialogue. `{ name = "A gull" }` is a speaker who is no person. `tags` go to the page or host.
---@param person Person|WalkOn|string|nil
---@param mood string|number|nil
---@param text string|number
---@param tags? any
function Game:Say(person, mood, text, tags) end

---A line with no speaker.
---@param text string|number
---@param tags? any
function Game:Narrate(text, tags) end

---A notification. With `TargetKind = "knowledge"` and a node as `Target`, it opens that node.
---@param notification Notification
function Game:Notify(notification) end

---Set `background`, `music` or any other key until it is changed. `false` clears one.
---@param tags any
function Game:Show(tags) end

---A table of all that `Game:Show` has set, with files named as `Mod/path`.
---@return any
function Game:Shown() end

---Wait for the player. Gives the place as written and the `ID` (else the text); nil if none is open.
---
---`false` and nil entries are left out. An `ID` beside the options names the menu, for storylets to add to.
---@param options (ChoiceOption|string|boolean|nil)[]|{ ID: string? }
---@return integer?
---@return string?
function Game:Choose(options) end

---Wait for a line of text. An empty answer gives the default.
---@param prompt string|number
---@param default? string|number
---@return string
function Game:Ask(prompt, default) end

---End the scene and the game, which can then only be read, saved and undone.
---@param ending? Ending
function Game:End(ending) end

---The next of the texts each time: `stop` stays on the last, and `shuffle` deals all before any repeats.
---
---In Lua, `MODE` and `ID` may stand beside the texts. With an `ID`, it keeps its place when they are edited.
---@param texts table
---@param mode? "cycle"|"stop"|"shuffle"
---@param id? string
---@return any
function Game:Vary(texts, mode, id) end

---How often the scene has begun; with no argument, this one, this time included.
---@param scene? string
---@return integer
function Game:Visits(scene) end

---Play a scene here, choices and all, and give what it returns. Its `Actor` is this one's unless given.
---@param scene string
---@param actor? Person|string
---@return any
function Game:Call(scene, actor) end

---Text with gaps, which can be translated whole: `Game:Text("Hello, {name}.", { name = n })`.
---
---With a singular and a plural, `{ "{n} coin", "{n} coins" }`, the gap `n` chooses by each language's own rule.
---@param text any
---@param gaps? any
---@return string
function Game:Text(text, gaps) end

---Queue a scene to follow, named in full or by its last part.
---@param scene string
---@param actor? Person|string
function Game:Start(scene, actor) end

---Move the clock. A part of a minute is carried to the next wait or action. Only a scene may.
---@param hours number
function Game:Wait(hours) end

---The day, from 0, which is a Monday.
---@return integer
function Game:Day() end

---The time of day: 8.5 at 08:30.
---@return number
function Game:Hour() end

---A copy of what `Game:Set` saved, else the default.
---@param key string
---@param default? any
---@return any
function Game:Get(key, default) end

---Save a copy of plain data under a key of the calling mod. Nil removes it.
---@param key string
---@param value any
function Game:Set(key, value) end

---Scenes that start themselves.
---@class Storylets
Storylets = {}

---The ids of those that are open for an occasion such as `"pool:gossip"`, in load order.
---@param on string
---@return string[]
function Storylets:open(on) end

---Queue the scene of at most one open storylet. Gives its id, or nil.
---@param on string
---@return string?
function Storylets:draw(on) end

---Nil if it is open, else the first reason why not.
---@param id string
---@return string?
function Storylets:why(id) end

---Every storylet, in load order.
---@return StoryletInfo[]
function Storylets:list() end

---Rooms and things, and what each person knows of them. A verb gives true, or false and why, and prints nothing.
---@class World
World = {}

---Mark everything in scope seen and familiar.
---@param person? Person|string
---@return boolean
---@return string?
function World:look(person) end

---Leave by an exit, or go straight to a room, and mark everything in scope there.
---@param way string
---@param person? Person|string
---@return boolean
---@return string?
function World:go(way, person) end

---Mark it examined, seen and familiar. It needs light.
---@param thing Person|string
---@param person? Person|string
---@return boolean
---@return string?
function World:examine(thing, person) end

---Search it, for rules to act on. It needs light, and marks nothing.
---@param thing Person|string
---@param person? Person|string
---@return boolean
---@return string?
function World:search(thing, person) end

---Open it, and mark everything in the opener's scope. For a container, the player's scope is marked too.
---@param thing Person|string
---@param person? Person|string
---@return boolean
---@return string?
function World:open(thing, person) end

---Close it.
---@param thing Person|string
---@param person? Person|string
---@return boolean
---@return string?
function World:close(thing, person) end

---Lock a closed thing with its key, which the person must carry.
---@param thing Person|string
---@param key string
---@param person? Person|string
---@return boolean
---@return string?
function World:lock(thing, key, person) end

---Unlock it with its key, which the person must carry.
---@param thing Person|string
---@param key string
---@param person? Person|string
---@return boolean
---@return string?
function World:unlock(thing, key, person) end

---Pick up a portable thing. By default that is one that starts in a thing or in a person's hands.
---@param thing Person|string
---@param person? Person|string
---@return boolean
---@return string?
function World:take(thing, person) end

---Put a carried thing down where the person is.
---@param thing Person|string
---@param person? Person|string
---@return boolean
---@return string?
function World:drop(thing, person) end

---Its keys, with its present place and its present `open` and `locked`; or nil.
---@param thing Person|string
---@return ThingView?
function World:get(thing) end

---The ids of every thing, or of those of one kind, or of the rooms, in load order.
---@param kind? "thing"|"supporter"|"container"|"subject"|"supposition"|"fact"|"room"
---@return string[]
function World:list(kind) end

---Make a thing from the keys of a `.ulworld` entry, and give its id. Without an id, one is made.
---@param entry ThingDef
---@return string
function World:create(entry) end

---Put a thing or person in a room, a thing or a person's hands; with nil, off stage. It marks nothing.
---@param thing Person|string
---@param to? Person|string
function World:move(thing, to) end

---The room, thing or person that holds it directly; nil off stage.
---@param thing? Person|string
---@return string?
function World:locate(thing) end

---The ids of everyone who is in the room now, in order of creation. Nil is the player's room.
---@param room? string
---@return string[]
function World:people(room) end

---The ids of the people whom the person has seen or is familiar with, in order of creation.
---@param person? Person|string
---@return string[]
function World:acquaintances(person) end

---The ids of all that is in the person's scope, themselves included. It marks nothing.
---@param person? Person|string
---@return string[]
function World:scope(person) end

---The room that the person is in, with its exits and the things in their scope; nil off stage.
---@param person? Person|string
---@return RoomView?
function World:room(person) end

---Let a thing be seen from a room that it is not in, such as the sky.
---@param thing Person|string
---@param room string
function World:addToScope(thing, room) end

---Undo `addToScope`.
---@param thing Person|string
---@param room string
function World:removeFromScope(thing, room) end

---Whether the person has seen it.
---@param thing Person|string
---@param person? Person|string
---@return boolean
function World:seen(thing, person) end

---Whether the person is familiar with it.
---@param thing Person|string
---@param person? Person|string
---@return boolean
function World:familiar(thing, person) end

---Whether it is seen or familiar. This cannot be set.
---@param thing Person|string
---@param person? Person|string
---@return boolean
function World:known(thing, person) end

---Whether the person has examined it.
---@param thing Person|string
---@param person? Person|string
---@return boolean
function World:examined(thing, person) end

---Set or clear `seen` alone. True if that was a change.
---@param thing Person|string
---@param on? boolean
---@param person? Person|string
---@return boolean
---@overload fun(self: World, thing: Person|string, person?: Person|string): boolean
function World:setSeen(thing, on, person) end

---Set or clear `familiar` alone. True if that was a change.
---@param thing Person|string
---@param on? boolean
---@param person? Person|string
---@return boolean
---@overload fun(self: World, thing: Person|string, person?: Person|string): boolean
function World:setFamiliar(thing, on, person) end

---Make it both seen and familiar. True if that was a change.
---@param thing Person|string
---@param person? Person|string
---@return boolean
function World:familiarize(thing, person) end

---Mark everything in scope seen and familiar, with no rule run and no turn taken.
---@param person? Person|string
function World:markScopeSeen(person) end

---Make the person aware of a supposition. False if they already were.
---@param supposition string
---@param person? Person|string
---@return boolean
function World:suppose(supposition, person) end

---Whether the person is aware of the supposition.
---@param supposition string
---@param person? Person|string
---@return boolean
function World:aware(supposition, person) end

---Have the person establish a fact. False if they already had.
---@param fact string
---@param person? Person|string
---@return boolean
function World:establish(fact, person) end

---Whether the person has established the fact.
---@param fact string
---@param person? Person|string
---@return boolean
function World:established(fact, person) end

---Whether the player has established the fact.
---@param fact string
---@return boolean
function World:confirmed(fact) end

---Take back a supposition or a fact. False if the person did not hold it.
---@param thing string
---@param person? Person|string
---@return boolean
function World:retract(thing, person) end

---Pass on a fact or a supposition, wherever the two are. It is refused if the teller does not hold it.
---@param belief string
---@param teller Person|string
---@param hearer? Person|string
---@return boolean
---@return string?
function World:tell(belief, teller, hearer) end

---The id of whoever told the person, or nil.
---@param belief string
---@param person? Person|string
---@return string?
function World:source(belief, person) end

---Two lines: the thing's name, and each of the person's flags for it.
---@param thing Person|string
---@param person? Person|string
---@return string
function World:kstate(thing, person) end

---What the person knows, then what they suppose, then what they have established.
---@param person? Person|string
---@return JournalEntry[]
function World:journal(person) end

---Run `rule(thing, personId, times)` first, even if the verb then fails. A nil thing matches anything.
---@param mod string
---@param verb "look"|"go"|"examine"|"search"|"open"|"close"|"lock"|"unlock"|"take"|"drop"
---@param thing string|nil
---@param rule function
function World:before(mod, verb, thing, rule) end

---Run `rule(thing, personId, times)` in place of the verb, which goes ahead only if it returns false.
---@param mod string
---@param verb "look"|"go"|"examine"|"search"|"open"|"close"|"lock"|"unlock"|"take"|"drop"
---@param thing string|nil
---@param rule function
function World:instead(mod, verb, thing, rule) end

---Run `rule(thing, personId, times)` once the verb has succeeded.
---@param mod string
---@param verb "look"|"go"|"examine"|"search"|"open"|"close"|"lock"|"unlock"|"take"|"drop"
---@param thing string|nil
---@param rule function
function World:after(mod, verb, thing, rule) end

---`Player`, `Actor` and whatever `People` gives. Each has `.id` and `.name`; references to one person are `==`.
---@class Person
---@field id string
---@field name string
local Person = {}

---Give the person a name of 1 to 200 characters, in place of the one in their entry.
---@param name string|number
function Person:SetName(name) end

---The file of their picture for this mood, else the default one, else nil.
---@param mood? string|number
---@return string?
function Person:Portrait(mood) end

---The stat's value.
---@param id string
---@return number
function Person:GetStat(id) end

---Set the stat, within its bounds. Gives the new value.
---@param id string
---@param value number
---@return number
function Person:SetStat(id, value) end

---Add to the stat, within its bounds. Gives the new value.
---@param id string
---@param delta number
---@return number
function Person:ModifyStat(id, delta) end

---How much of the relation this person has toward the other.
---@param id string
---@param other Person|string
---@return number
function Person:GetRelation(id, other) end

---Set the relation toward the other, within its bounds. Gives the new value.
---@param id string
---@param other Person|string
---@param value number
---@return number
function Person:SetRelation(id, other, value) end

---Add to the relation toward the other, within its bounds. Gives the new value.
---@param id string
---@param other Person|string
---@param delta number
---@return number
function Person:ModifyRelation(id, other, delta) end

---Everyone toward whom the relation differs from its default, the highest first.
---@param id string
---@return Bond[]
function Person:Relations(id) end

---Every relation, in load order, with this person's value toward the other. Nil is the player.
---@param other? Person|string
---@return RelationInfo[]
function Person:RelationsTo(other) end

---For files in `Tests/`, which `tutelage test` runs. Each case gets a new game.
---@class Test
Test = {}

---Declare a case. It passes unless its function, or a handler that it sets off, fails.
---@param name string|number
---@param body function
function Test:case(name, body) end

---Play the scene and those that it starts, answering by place, id or typed text. Gives the lines of output.
---
---With nil for the scene, it plays the one that an action, a storylet or `Game:Start` has queued.
---@param scene? string
---@param choices? any[]
---@param actor? Person|string
---@param options? PlayOptions
---@return string[]
function Test:play(scene, choices, actor, options) end

---Fail unless the two are the same. Tables are compared by their contents.
---@param actual any
---@param expected any
---@param note? string|number
function Test:equal(actual, expected, note) end

---Fail unless the two numbers differ by no more than this.
---@param actual number
---@param expected number
---@param within? number
function Test:near(actual, expected, within) end

---Fail unless one of the lines holds the text.
---@param lines string[]
---@param text string|number
function Test:contains(lines, text) end

---The player.
---@type Person
Player = nil

---In a scene, the other party: a stand-in named "Someone" when none is given.
---@type Person
Actor = nil

---Load a file of `Lib/`: the mod's own as `name`, or another's as `OtherMod/name`.
---@param name string
---@return any
function require(name) end

---@class TimeCondition
---@field FROM? number
---@field TO? number
---@field TYPE "TIME"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class LuaCondition
---@field TEST function
---@field TYPE "LUA"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class StatCondition
---@field STAT string
---@field MIN? number
---@field MAX? number
---@field TYPE "STAT"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class QualificationCondition
---@field QUALIFICATION string
---@field TYPE "QUALIFICATION"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class KnowledgeCondition
---@field KNOWLEDGE string
---@field SCORE? number
---@field LEVEL? number
---@field TYPE "KNOWLEDGE"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class JobCondition
---@field JOB string
---@field RANK? integer
---@field TYPE "JOB"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class PotentialCondition
---@field SKILL string
---@field MIN? number
---@field MAX? number
---@field TYPE "POTENTIAL"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class AffinityCondition
---@field SKILL string
---@field MIN? number
---@field MAX? number
---@field TYPE "AFFINITY"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class InfluenceCondition
---@field INFLUENCE string
---@field TYPE "INFLUENCE"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---@class GuildCondition
---@field GUILD string
---@field TIER? integer
---@field TYPE "GUILD"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---The guild would give this lesson now.
---@class LessonCondition
---@field GUILD string
---@field SKILL string
---@field TYPE "LESSON"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---The book would teach something now.
---@class BookCondition
---@field BOOK string
---@field TYPE "BOOK"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---`FROM` defaults to the person concerned, and `TO` to the player. With `FROM = "player"` they change places.
---@class RelationCondition
---@field RELATION string
---@field FROM? string
---@field TO? string
---@field MIN? number
---@field MAX? number
---@field TYPE "RELATION"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---Every key that is given must hold. `CARRIES` and `AT` count at any depth.
---@class WorldCondition
---@field KNOWN? string
---@field SEEN? string
---@field FAMILIAR? string
---@field AWARE? string
---@field ESTABLISHED? string
---@field CARRIES? string
---@field AT? string
---@field TYPE "WORLD"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---The person concerned is in the player's room. With `PERSON`, that one is.
---@class HereCondition
---@field PERSON? string
---@field TYPE "HERE"
---@field HIDES? boolean
---@field WHY? string
---@field ID? string

---Of a kind that a mod defines with `Conditions:define`.
---@class ModCondition
---@field TYPE string
---@field [string] any

---@alias Condition TimeCondition|LuaCondition|StatCondition|QualificationCondition|KnowledgeCondition|JobCondition|PotentialCondition|AffinityCondition|InfluenceCondition|GuildCondition|LessonCondition|BookCondition|RelationCondition|WorldCondition|HereCondition|ModCondition

---@class SceneEffect
---@field SCENE string
---@field ACTOR? string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class RunEffect
---@field RUN function
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---With `FOR`, what it really added is taken back after so many hours.
---@class StatEffect
---@field STAT string
---@field AMOUNT number
---@field FOR? number
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class QualificationEffect
---@field QUALIFICATION string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class KnowledgeEffect
---@field KNOWLEDGE string
---@field AMOUNT? number
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class SleepEffect
---@field SLEEP boolean
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class TrainEffect
---@field TRAIN string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class BoostEffect
---@field BOOST string
---@field AMOUNT number
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class InfluenceEffect
---@field INFLUENCE string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class LessonEffect
---@field LESSON string
---@field GUILD string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class JoinEffect
---@field JOIN string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class AdvanceEffect
---@field ADVANCE string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class ReadEffect
---@field READ string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class EatEffect
---@field EAT string[]
---@field COOK? string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class DineEffect
---@field DINE string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---`FROM` and `TO` default as in the condition.
---@class RelationEffect
---@field RELATION string
---@field AMOUNT number
---@field FROM? string
---@field TO? string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class FamiliarizeEffect
---@field FAMILIARIZE string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class SupposeEffect
---@field SUPPOSE string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---@class EstablishEffect
---@field ESTABLISH string
---@field TRIGGER? "START"|"DURATION"|"END"|"INTERRUPTED"
---@field CHANCE? number
---@field CONDITIONS? Condition[]
---@field ID? string

---Of a kind that a mod defines with `Effects:define`.
---@class ModEffect
---@field [string] any

---@alias Effect SceneEffect|RunEffect|StatEffect|QualificationEffect|KnowledgeEffect|SleepEffect|TrainEffect|BoostEffect|InfluenceEffect|LessonEffect|JoinEffect|AdvanceEffect|ReadEffect|EatEffect|DineEffect|RelationEffect|FamiliarizeEffect|SupposeEffect|EstablishEffect|ModEffect

---It takes `HOURS`, 1 if none are given. With `MIN_HOURS` and `MAX_HOURS` the player picks within them.
---@class ActionDef
---@field ID? string
---@field NAME? string
---@field TEXT? string
---@field HOURS? number
---@field MIN_HOURS? number
---@field MAX_HOURS? number
---@field ONCE? boolean
---@field COOLDOWN? number
---@field CONDITIONS? Condition[]
---@field EFFECTS? Effect[]
---@field ["CONDITIONS+"]? Condition[]
---@field ["CONDITIONS-"]? Condition[]
---@field ["EFFECTS+"]? Effect[]
---@field ["EFFECTS-"]? Effect[]
---@field PATCH? boolean

---`why` is nil if it can be done now. `needsTarget` is true of actions such as `study`.
---@class ActionInfo
---@field id string
---@field name string
---@field text string
---@field hours number
---@field minHours number
---@field maxHours number
---@field needsTarget boolean
---@field mod string
---@field why? string

---One of the things that raise or lower an affinity.
---
---`kind` is an influence's kind, "aptitude" (`id` is then the stat), "parents" or "childhood".
---@class AffinityPart
---@field kind string
---@field id string
---@field name string
---@field points number

---@class AptitudeDef
---@field skill string
---@field stats? table<string, number>

---How much of a relation someone has toward `person`.
---@class Bond
---@field person? any
---@field value number

---@class BookDef
---@field id string
---@field skill string
---@field name? string
---@field upTo? number
---@field hours? number

---With `ONCE`, it is hidden once it has been chosen in this game.
---@class ChoiceOption
---@field TEXT string
---@field ID? string
---@field CONDITIONS? Condition[]
---@field ONCE? boolean

---@class DietDef
---@field id string
---@field foods string[]
---@field name? string
---@field cook? string

---@class Ending
---@field Title? string
---@field Text? string

---A way out of a room. `way` is what `go` takes. `name` is that of the room it leads to.
---@class Exit
---@field way string
---@field room string
---@field name string

---@class FieldDef
---@field id string
---@field name? string
---@field icon? string
---@field color? string
---@field order? number

---@class FieldInfo
---@field id string
---@field name string
---@field icon? string
---@field color? string
---@field order number

---@class FoodDef
---@field id string
---@field name? string
---@field nutrition? table<string, number>

---Makes the mod a game. `start` is its first scene; `stats` and `screens` are the page's header and rail.
---@class GameDef
---@field title? string
---@field start? string
---@field base? boolean
---@field stats? string[]
---@field screens? string[]
---@field theme? Theme

---Keys for each thing that names this group and does not give them itself. `known` cannot be set.
---@class GroupDef
---@field id? string
---@field name? string
---@field kind? "thing"|"supporter"|"container"|"subject"|"supposition"|"fact"
---@field text? string
---@field in? string
---@field partOf? string
---@field openable? boolean
---@field open? boolean
---@field locked? boolean
---@field key? string
---@field transparent? boolean
---@field lit? boolean
---@field concealed? boolean
---@field portable? boolean
---@field seen? boolean
---@field familiar? boolean
---@field known? boolean
---@field spreads? number

---One person's growth in one skill or attribute.
---
---`level` counts the levels of the best score. Each colour goes with the word beside it.
---
---`nutrition` is set for an attribute that food feeds.
---@class GrowthStanding
---@field id string
---@field name string
---@field kind "skill"|"attribute"
---@field score number
---@field level integer
---@field potential number
---@field potentialWord string
---@field potentialColour "red"|"yellow"|"white"|"green"|"cyan"
---@field affinity number
---@field affinityWord string
---@field affinityColour "red"|"yellow"|"white"|"green"|"cyan"
---@field parts AffinityPart[]
---@field rusty boolean
---@field nutrition? number
---@field sentence string

---@class GuildDef
---@field id string
---@field name? string
---@field skills? string[]
---@field tiers? TierDef[]
---@field apply? string

---A guild as mods define it. `apply` is the full id of the scene in which the player asks to join.
---@class GuildInfo
---@field id string
---@field name string
---@field skills string[]
---@field apply? string

---An entry of a `schedule`. If `to` is before `from` it runs past midnight. `days` are those on which it begins.
---@class Habit
---@field room string
---@field from number
---@field to number
---@field days? ("Mon"|"Tue"|"Wed"|"Thu"|"Fri"|"Sat"|"Sun")[]

---A room that someone is usually in, and its name. A home has no days and no hours.
---@class Haunt
---@field room string
---@field name string
---@field kind "habit"|"work"|"home"
---@field days? string[]
---@field from? number
---@field to? number

---A key of `affinity` is a skill, an attribute, or a field, which stands for each of its skills.
---@class InfluenceDef
---@field id string
---@field name? string
---@field kind? "race"|"culture"|"trait"|"value"|"upbringing"
---@field affinity? table<string, number>

---@class InfluenceInfo
---@field id string
---@field name string
---@field kind "race"|"culture"|"trait"|"value"|"upbringing"
---@field affinity table<string, number>

---@class JobDef
---@field ID? string
---@field NAME? string
---@field TEXT? string
---@field SHIFT? number
---@field WHERE? string
---@field START? number
---@field DAYS? ("Mon"|"Tue"|"Wed"|"Thu"|"Fri"|"Sat"|"Sun")[]
---@field REQUIRES? string[]
---@field LEARNS? string[]
---@field CONDITIONS? Condition[]
---@field EFFECTS? Effect[]
---@field APPLY? string
---@field RANKS? RankDef[]
---@field ["DAYS+"]? ("Mon"|"Tue"|"Wed"|"Thu"|"Fri"|"Sat"|"Sun")[]
---@field ["DAYS-"]? ("Mon"|"Tue"|"Wed"|"Thu"|"Fri"|"Sat"|"Sun")[]
---@field ["REQUIRES+"]? string[]
---@field ["REQUIRES-"]? string[]
---@field ["LEARNS+"]? string[]
---@field ["LEARNS-"]? string[]
---@field ["CONDITIONS+"]? Condition[]
---@field ["CONDITIONS-"]? Condition[]
---@field ["EFFECTS+"]? Effect[]
---@field ["EFFECTS-"]? Effect[]
---@field ["RANKS+"]? RankDef[]
---@field ["RANKS-"]? RankDef[]
---@field PATCH? boolean

---A job as mods define it. `apply` is the full id of the scene in which the player applies for it.
---@class JobInfo
---@field id string
---@field name string
---@field text string
---@field mod string
---@field shift number
---@field days string[]
---@field requires string[]
---@field learns string[]
---@field ranks RankInfo[]
---@field apply? string
---@field where? string
---@field start? number

---What one person makes of one thing. `section` is nil if they make nothing of it.
---
---`source` is the id of whoever told them, and `sourceName` that person's name.
---@class JournalEntry
---@field id string
---@field name string
---@field kind string
---@field text? string
---@field section? "known"|"supposed"|"established"
---@field examined boolean
---@field seen boolean
---@field familiar boolean
---@field known boolean
---@field aware boolean
---@field established boolean
---@field confirmed boolean
---@field source? string
---@field sourceName? string

---What came of some hours of study.
---
---`delta` is the points added, and `gained` is true if a band was crossed. If `why` is set, nothing was added.
---@class Lesson
---@field score integer
---@field band integer
---@field bandName string
---@field delta number
---@field gained boolean
---@field why? string

---@class Manifest
---@field id? string
---@field name? string
---@field version? string
---@field description? string
---@field author? string
---@field requires? string[]
---@field after? string[]
---@field conflicts? string[]
---@field renamed? table<string, table<string, string>>
---@field replaces? table<string, string>
---@field settings? SettingDef[]
---@field host? table<string, string[]>
---@field game? GameDef

---It has at most one of `study` (the hours to 75), `stat` and `qualification`. With none, `study` is 100.
---@class NodeDef
---@field id string
---@field field? string
---@field name? string
---@field text? string
---@field tier? integer
---@field bands? string[]
---@field requires? string[]
---@field study? number
---@field stat? string
---@field qualification? string
---@field teaches? table<string, number>
---@field grace? integer
---@field decay? number
---@field floor? number

---A node's definition. Of `study`, `stat` and `qualification`, only the one that `kind` names is set.
---@class NodeInfo
---@field id string
---@field field string
---@field name string
---@field text string
---@field tier integer
---@field bands string[]
---@field requires string[]
---@field kind "study"|"stat"|"qualification"
---@field mod string
---@field study? number
---@field stat? string
---@field qualification? string
---@field teaches table<string, number>
---@field grace integer
---@field decay number
---@field floor number

---A definition, and where one person stands. `why` is nil if the score can be worked on now.
---@class NodeStanding
---@field id string
---@field field string
---@field name string
---@field text string
---@field tier integer
---@field bands string[]
---@field requires string[]
---@field kind "study"|"stat"|"qualification"
---@field mod string
---@field study? number
---@field stat? string
---@field qualification? string
---@field teaches table<string, number>
---@field grace integer
---@field decay number
---@field floor number
---@field score integer
---@field band integer
---@field bandName string
---@field why? string

---@class Notification
---@field Title? string
---@field Text? string
---@field TargetKind? string
---@field Target? string

---"*" in a list means all. The lists of every file are added together.
---@class PacedDef
---@field fields? string[]
---@field nodes? string[]
---@field stats? string[]

---@class PanelInfo
---@field id string
---@field name string
---@field mod string

---A row of a panel. `value` is text or a number. `action` is an action's id, and shows as its button.
---@class PanelRow
---@field title? string
---@field text? string
---@field value? any
---@field action? string

---@class PersonEntry
---@field id? string
---@field name? string
---@field location? string
---@field aware? string[]
---@field established? string[]
---@field stats? table<string, number>
---@field qualifications? string[]
---@field knowledge? table<string, number>
---@field job? string
---@field rank? integer
---@field home? string
---@field schedule? Habit[]
---@field influences? string[]
---@field age? number
---@field parents? string[]
---@field guilds? string[]
---@field diet? string
---@field portrait? table<string, string>|string
---@field relations? table<string, table<string, number>>

---With `stop`, the scene ends at the first choice that has no answer. What it has done stays done.
---@class PlayOptions
---@field stop? boolean

---@class QualificationDef
---@field id string
---@field name? string

---A save knows a rank by its `ID`, which defaults to its `NAME`.
---@class RankDef
---@field ID? string
---@field NAME? string
---@field PAY? number
---@field REQUIRES? string[]
---@field SHIFTS? integer

---A rank as mods define it. `requires` is the rank's own. `shifts` must be worked at the rank below.
---@class RankInfo
---@field name string
---@field pay number
---@field requires string[]
---@field shifts integer

---A relation, and its value between two people. A bound is nil if there is none.
---@class RelationInfo
---@field id string
---@field name string
---@field value number
---@field default number
---@field min? number
---@field max? number

---A room. A null exit removes one that an earlier mod gave.
---@class RoomDef
---@field id string
---@field name? string
---@field text? string
---@field image? string
---@field dark? boolean
---@field exits? table<string, string>

---A room as one person sees it. `dark` says that they have no light. `things` is their scope, bar themselves.
---@class RoomView
---@field id string
---@field name string
---@field text? string
---@field dark boolean
---@field exits Exit[]
---@field things ThingView[]
---@field image? string

---@class Rules
---@field startPotential? number
---@field minPotential? number
---@field maxPotential? number
---@field levelSize? number
---@field levelCost? number
---@field rest? number
---@field nightHours? number
---@field lessonGain? number
---@field lessonFalloff? number
---@field minLessonGain? number
---@field lessonCap? number
---@field lessonDays? integer
---@field bookDays? integer
---@field minAffinity? number
---@field maxAffinity? number
---@field aptitudeMidpoint? number
---@field heredity? number
---@field adultAge? number
---@field absorbHours? number
---@field maxAbsorbed? number
---@field startCredits? number
---@field creditsKept? number
---@field mealDivisor? number
---@field mealsADay? integer
---@field ingredients? integer
---@field malnutrition? boolean
---@field cravingBelow? number
---@field malnourishedDays? integer
---@field weeklyLoss? number
---@field starvingDays? integer

---@class RunOptions
---@field hours? number
---@field person? Person|string
---@field target? string

---Something that the player may change. `default` is a number, true or false, or one of `options`.
---@class SettingDef
---@field id string
---@field default? any
---@field name? string
---@field text? string
---@field min? number
---@field max? number
---@field options? any[]

---A setting and its present value. `id` is `mod/id`.
---@class SettingInfo
---@field id string
---@field mod string
---@field name string
---@field text string
---@field kind "number"|"boolean"|"choice"
---@field value? any
---@field default? any
---@field min? number
---@field max? number
---@field options any[]

---A stat or a relation. A null bound is no bound. Each midnight it moves toward its default by `drift`.
---@class StatDef
---@field id string
---@field name? string
---@field min? number
---@field max? number
---@field default? number
---@field drift? number

---`ON` is an occasion, such as `"room:quay"`, or a list of them. `CAST` lists what the scene's `Actor` must meet.
---
---`COOLDOWN` is in hours. `TEXT` is the option that it adds to a choice.
---@class StoryletDef
---@field ID? string
---@field SCENE string
---@field ON string[]|string
---@field CONDITIONS? Condition[]
---@field CAST? Condition[]
---@field ACTOR? string
---@field CHANCE? number
---@field PRIORITY? number
---@field WEIGHT? number
---@field ONCE? boolean
---@field COOLDOWN? number
---@field TEXT? string
---@field ["ON+"]? string[]|string
---@field ["ON-"]? string[]|string
---@field ["CONDITIONS+"]? Condition[]
---@field ["CONDITIONS-"]? Condition[]
---@field ["CAST+"]? Condition[]
---@field ["CAST-"]? Condition[]
---@field PATCH? boolean

---`why` is nil if it is open. `count` is how often it has come up in this game.
---@class StoryletInfo
---@field id string
---@field mod string
---@field on string[]
---@field count integer
---@field why? string

---How well a job suits someone.
---
---`paced` is false for a job that teaches nothing paced, which suits everybody alike.
---@class Suitedness
---@field affinity number
---@field word string
---@field colour "red"|"yellow"|"white"|"green"|"cyan"
---@field paced boolean

---The look of a game's page. `image` is a file in `Assets/`, for the title screen.
---@class Theme
---@field accent? string
---@field image? string

---A thing. `seen` and `familiar` are the player's starting flags. `known` follows from them, and cannot be set.
---@class ThingDef
---@field id? string
---@field name? string
---@field kind? "thing"|"supporter"|"container"|"subject"|"supposition"|"fact"
---@field text? string
---@field in? string
---@field partOf? string
---@field openable? boolean
---@field open? boolean
---@field locked? boolean
---@field key? string
---@field transparent? boolean
---@field lit? boolean
---@field concealed? boolean
---@field portable? boolean
---@field seen? boolean
---@field familiar? boolean
---@field known? boolean
---@field spreads? number
---@field group? string

---A thing as it is now. `kind` may also be "person" or "room".
---@class ThingView
---@field id string
---@field name string
---@field mod string
---@field kind? string
---@field text? string
---@field in? string
---@field partOf? string
---@field openable? boolean
---@field open? boolean
---@field locked? boolean
---@field key? string
---@field transparent? boolean
---@field lit? boolean
---@field concealed? boolean
---@field portable? boolean

---@class TierDef
---@field name? string
---@field upTo? number
---@field fee? number
---@field stats? table<string, number>
---@field master? string

---A speaker who is no person.
---@class WalkOn
---@field name string
---@field portrait? string

---One effect of an action. `kind` is its key in lower case, such as `stat`, and `id` is what that names.
---
---`amount` is the total for the hours, before any pace or bound: below 0 it is a cost, and for `knowledge` it is
---hours of practice. It `isConditional` if it has `CONDITIONS`, or could not apply now.
---@class Yield
---@field kind string
---@field id? string
---@field amount? number
---@field chance number
---@field isConditional boolean

-- The parts of the `Game` table that must be Lua, because they wait for the player or run another scene.
--
-- A scene waits by yielding CHOICE with its options of plain text or, with none, for Python's `sim.scenes.offered`.
-- It is given the option's place, or the text typed at a prompt. Yielding CHOICE and false ends it.
local globals = require("globals")
local host = require("host")
local meter = require("meter")
local people = require("people")
local raw = require("raw")
local stored_functions = require("memory.objects").closures
local tables = require("tables")
local variations = require("variations")
local CHOICE = require("threads").CHOICE
require("texts")
local limits, warn_of_surplus = host.limits, host.warn_of_surplus
local say = host.sentences

local type, next, unpack, math_type, ids = type, next, table.unpack, math.type, people.ids
local short_texts, yield = tables.short_texts, coroutine.yield
local backstage = tables.open("backstage")
local MOST_PLAIN_OPTIONS = 50
local LONGEST_PLAIN_OPTION = limits.variables // MOST_PLAIN_OPTIONS
local plain_options = LONGEST_PLAIN_OPTION > tables.SHORT and short_texts or {} -- those known to be short enough
local LAST_PLACE = 100000
local STAND_IN = "$someone"

local stage, shortcuts = {}, tables.shortcuts.Game

---The file of the scene that each table of globals belongs to, and how many `Game:Call`s deep it is.
---@type table<table, string>, table<table, integer>
local files, depths = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

---@param env table the globals of a scene that is about to start
---@param file string? nil for a file that runs while mods load
function stage.begin(env, file) files[env] = file end

local function present_actor() return globals.running and ids[rawget(globals.running, "Actor")] or STAND_IN end

---Read a list that may have gaps, and settings beside its entries.
---@param call string for an error's sake
---@param list table
---@param settings table<string, true> the keys that are allowed
---@return integer last the last place that is written
---@return table contents
local function survey(call, list, settings)
  local contents, last = raw.contents(list), 0
  for key in next, contents do
    if math_type(key) == "integer" and key > 0 and key <= LAST_PLACE then
      if key > last then last = key end
    elseif not settings[key] then
      backstage:refuseKey(call, (type(key) == "string" or type(key) == "number") and key or type(key), settings)
    end
  end
  return last, contents
end

local function id_of(option) return tostring(type(option) == "table" and (option.ID or option.TEXT) or option) end

---A menu with gaps, options that go away, or a name by which storylets join it.
local function choose_from_menu(api, written, last)
  local file, options, gaps = files[globals.running] or "", {}, {}
  for n = 1, last do
    options[n] = rawget(written, n) or ""
    if not rawget(written, n) then gaps[#gaps + 1] = n end
  end
  local menu, guests, scenes = "", {}, {}
  if rawget(written, "ID") then menu, guests, scenes = backstage:guests(file, rawget(written, "ID")) end
  while backstage:offer(options, file, gaps, menu, guests, present_actor()) do
    local n = yield(CHOICE)
    if n <= last then
      if type(options[n]) == "table" and options[n].ONCE then backstage:spend(file, id_of(options[n])) end
      return n, id_of(options[n])
    end
    api:Call(scenes[n - last], backstage:takeGuest(guests[n - last], present_actor()))
    if next(stored_functions) then require("memory.closures").note_anew() end -- a load may leave the detour out
  end
  return nil
end

local MENU_SETTINGS = { ID = true }

local function is_menu(written, last)
  for n = 1, last do
    local option = rawget(written, n)
    if not option or type(option) == "table" and option.ONCE then return true end
  end
  return rawget(written, "ID") ~= nil
end

local function is_plain(option)
  if type(option) ~= "string" then return false end
  tables.remember(option)
  return #option < LONGEST_PLAIN_OPTION
end

-- Python sees to conditions and to anything that is wrong. The waiting happens here.
function shortcuts.Choose(offer, api)
  return function(self, options, extra)
    if not globals.may_wait then meter.raise(say.only_scenes_choose) end
    if extra ~= nil then warn_of_surplus("Game:Choose", 1) end
    local is_table, count = false, 0
    if self == api and type(options) == "table" then
      is_table = true
      for place, option in next, options do -- a kept table seems empty, and goes the long way
        count = count + 1
        if place ~= count or not (plain_options[option] or is_plain(option)) then
          count = 0
          break
        end
      end
    end
    if count > 0 and count <= MOST_PLAIN_OPTIONS then
      local n = yield(CHOICE, unpack(options, 1, count))
      return n, options[n]
    end
    if is_table then
      local last, written = survey("Game:Choose", options, MENU_SETTINGS)
      if is_menu(written, last) then
        local n, id = choose_from_menu(api, written, last) -- a tail call would hide this frame from fingerprint.lua
        if not n then return nil end
        return n, id
      end
    end
    if not offer(self, options) then return nil end
    local n = yield(CHOICE)
    return n, id_of(options[n])
  end
end

---Python warns of tags that are no table, but a function or an infinite number could not be sent there.
local function tags_of(call, given)
  local kind = type(given)
  if kind == "table" or kind == "string" or kind == "boolean" or math_type(given) == "integer" then return given end
  backstage:passOverTags(call, kind)
end

function shortcuts.Narrate(general, api, _, call)
  return function(self, text, tags, extra)
    if tags == nil and extra == nil and self == api and type(text) == "string" then
      if not call(text, nil) then tables.raise() end
      return
    end
    return general(self, text, tags and tags_of("Game:Narrate", tags), extra)
  end
end

function shortcuts.Show(general)
  return function(self, tags, extra) return general(self, tags and tags_of("Game:Show", tags), extra) end
end

tables.shortcuts.backstage = { say = function(_, _, _, call) return call end } -- unchecked

function shortcuts.Say(general, api, mod)
  local call = backstage.say
  return function(self, person, mood, text, tags, extra)
    local id = ids[person]
    if id and tags == nil and extra == nil and self == api and (short_texts[mood] or mood == nil) then
      if globals.may_wait and type(text) == "string" then
        if not call(id, mood, text) then tables.raise() end
        return
      end
    end
    tags = tags and tags_of("Game:Say", tags)
    if id or type(person) ~= "table" or self ~= api then
      return general(self, person, mood, text, tags, extra)
    end
    if extra ~= nil then warn_of_surplus("Game:Say", 4) end
    backstage:walkOn(mod, person, mood, text, tags)
  end
end

function shortcuts.Ask(offer)
  return function(self, prompt, default, ...)
    if not globals.may_wait then backstage:refuse("Game:Ask") end
    offer(self, prompt, default, ...)
    local typed = yield(CHOICE)
    return typed ~= "" and typed or tostring(default or "")
  end
end

function shortcuts.End(end_game)
  return function(...)
    if not globals.may_wait then backstage:refuse("Game:End") end
    end_game(...)
    yield(CHOICE, false) -- no `pcall` can catch this
  end
end

function shortcuts.Visits(general, api)
  return function(self, scene, ...)
    if scene == nil and self == api and files[globals.running] then
      scene = backstage:sceneOf(files[globals.running])
      if not scene then return 1 end -- code that is no mod's scene has no past
    end
    return general(self, scene, ...)
  end
end

local RETURNING = { __close = function(call) globals.running = call.caller end }

function shortcuts.Call(find, _, caller)
  return function(...)
    local id, mod, file, text, actor, is_replacement = unpack(find(...), 1, 6)
    local original = is_replacement and backstage:original(files[globals.running] or "", (select(2, ...)), caller)
    if original then id, mod, file, text = unpack(original, 1, 4) end
    local env = globals.of_scene(mod)
    env.Actor = people.reference(actor or present_actor())
    files[env], depths[env] = file, (depths[globals.running] or 0) + 1
    backstage:enter(id, depths[env], not original)
    local scene = assert(globals.compile(file, text, env))
    local _ <close> = setmetatable({ caller = globals.running }, RETURNING)
    globals.running = env
    return scene()
  end
end

local VARY_SETTINGS = { ID = true, MODE = true }

function shortcuts.Vary(general, api)
  return function(self, texts, mode, id, extra)
    if extra ~= nil then warn_of_surplus("Game:Vary", 3) end
    if self ~= api or type(texts) ~= "table" or ids[texts] then
      return general(self, texts, mode, id) -- which says what is wrong
    end
    local last, written = survey("Game:Vary", texts, VARY_SETTINGS)
    local entries = {}
    for n = 1, last do entries[#entries + 1] = rawget(written, n) or nil end
    if #entries == 0 then return nil end
    local file, name = variations.identify(entries, id or rawget(written, "ID"))
    local place = backstage:vary(file, name, #entries, mode or rawget(written, "MODE"))
    return entries[math.min(place, #entries)] -- a replay may be told a place that an edit has taken away
  end
end

return stage

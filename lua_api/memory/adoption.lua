-- What is made in play becomes part of Lua's memory when it is stored there, and gets a number.
local cells = require("memory.cells")
local objects = require("memory.objects")

local kept_of, change, ID = objects.kept_of, objects.change, cells.ID

local adoption = {}

---@return boolean
function adoption.is_mods_function(value)
  local info = type(value) == "function" and debug.getinfo(value, "S")
  return info and info.what ~= "C" and info.source ~= "=tutelage"
end

---Keep a value that was made in play, and all that it holds.
function objects.adopt(first, first_holder, first_key)
  local waiting, made, numbered = { first, first_holder, first_key }, objects.counter.store.made, {}
  local function wait(value, holder, key) table.move({ value, holder, key }, 1, 3, #waiting + 1, waiting) end
  local at, _, watcher = 1, objects.running()
  while waiting[at] do
    local value, holder, key = waiting[at], waiting[at + 1], waiting[at + 2]
    local is_closure = adoption.is_mods_function(value)
    if type(value) == "function" and not is_closure then require("memory.given").note(value) end
    if not numbered[value] and objects.is_new(value) then
      made, numbered[value] = made + 1, true
      if type(value) == "table" and (kept_of(value) or objects.can_keep(value)) then
        local kept = kept_of(value) or objects.keep(value, false)
        change(kept, ID, made)
        cells.each_object(kept.store, kept.meta, function(inner, inner_key) wait(inner, kept, inner_key) end)
      elseif is_closure then
        local closure = require("memory.closures").new()
        change(closure, ID, made)
        require("memory.closures").store(closure, value, wait)
      else
        objects.ids[value], cells.by_id[made] = made, value
      end
      if watcher then watcher.adopted(value, holder, key) end
    end
    if objects.closures[value] then require("memory.closures").note_held(holder, key, value) end
    at = at + 3
  end
  change(objects.counter, "made", made)
end

return adoption

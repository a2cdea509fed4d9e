-- Game:Text. A person's name is read here, where the scene's record sees it, so that a replay gives the same text.
local people = require("people")
local raw = require("raw")
local tables = require("tables")

local ids, next, type = people.ids, next, type

function tables.shortcuts.Game.Text(fill)
  return function(self, text, gaps)
    if type(gaps) ~= "table" or ids[gaps] then return fill(self, text, gaps) end
    local values = {}
    for name, value in next, (raw.contents(gaps)) do values[name] = ids[value] and value.name or value end
    return fill(self, text, values)
  end
end

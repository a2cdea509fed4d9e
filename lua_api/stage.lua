-- The parts of the `Game` table that must be Lua, because they wait for the player.
local tables = require("tables")
local waits = require("waits")
local limits = require("host").limits

local type, unpack, rawlen = type, table.unpack, rawlen
local MOST_PLAIN_OPTIONS = 50
local LONGEST_PLAIN_OPTION = limits.variables // MOST_PLAIN_OPTIONS

local shortcuts = {
  -- Python sees to conditions and to anything that is wrong. The waiting happens here.
  Choose = function(offer, api)
    return function(self, options)
      waits.check()
      local count = self == api and type(options) == "table" and rawlen(options) or 0 -- 0 for a kept table too
      local is_plain = count > 0 and count <= MOST_PLAIN_OPTIONS and next(options, count) == nil
      for i = 1, count do is_plain = is_plain and type(options[i]) == "string" and #options[i] < LONGEST_PLAIN_OPTION end
      if is_plain then
        local n = waits.answer(unpack(options, 1, count))
        return n, options[n]
      end
      if not offer(self, options) then return nil end
      local n = waits.answer()
      local option = options[n]
      return n, tostring(type(option) == "table" and (option.ID or option.TEXT) or option)
    end
  end,
}

for name, shortcut in next, shortcuts do tables.shortcuts.Game[name] = shortcut end

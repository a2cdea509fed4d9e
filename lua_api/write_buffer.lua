-- Writes of whole numbers that Lua makes on its own, and Python hears of later. See lua/write_buffer.py.
local place_of = require("read_cache").place
local reference = require("people").reference

---@class WriteBuffer
---@field log integer[] for each write, the new value and the number of its permit, as one integer
---@field count integer
---@field MOST integer the write after so many goes to Python, which empties the log
local write_buffer = { log = {}, count = 0, MOST = 2000 }

---@type table<integer, table> for each binding, its permits by id, or by person and then id
local by_writer = {}
local granted = {}

---@param writer integer
---@return table
function write_buffer.permits_of(writer)
  by_writer[writer] = {}
  return by_writer[writer]
end

---@param permits table[] see `_LuaPermit`
function write_buffer.open(permits)
  local unread = {} -- the numbers of which the read cache has no copy
  granted = permits
  for number, permit in ipairs(permits) do
    local held, person = by_writer[permit.writer], permit.person and reference(permit.person)
    if person then
      held[person] = held[person] or {}
      held = held[person]
    end
    permit.holder, permit.key = place_of(permit.slot)
    if not permit.holder then
      permit.holder, permit.key, unread[permit.slot] = unread, permit.slot, permit.value or unread[permit.slot]
    end
    permit.number, held[permit.id] = number - 1, permit
  end
end

---@return string writes packed
function write_buffer.close()
  for _, permit in ipairs(granted) do
    local held = by_writer[permit.writer]
    for key in next, held do held[key] = nil end
  end
  local count = write_buffer.count
  granted, write_buffer.count = {}, 0
  return string.pack(string.rep("j", count), table.unpack(write_buffer.log, 1, count))
end

return write_buffer

-- Tells one `Game:Vary` from another, in a way that outlasts edits elsewhere in its file.
local globals = require("globals")

local getinfo = debug.getinfo
local LONGEST_LIST = 20000 -- bytes

local variations = {}

---For each text of a file, the list that is written out on each line; false if a line has several.
---@type table<string, table<integer, string|false>>
local lists_in = {}

local function read_lists(text)
  local lists, copies, line, from = {}, {}, 1, 1
  text = text:gsub("\r\n?", "\n")
  for start in text:gmatch(":Vary%f[^%w_]()") do
    line, from = line + select(2, text:sub(from, start - 1):gsub("\n", "")), start
    local list = text:sub(start, start + LONGEST_LIST):match("^[ \t\n(]*(%b{})")
    if list then
      list = list:gsub("[ \t\n]+", "")
      copies[list] = (copies[list] or 0) + 1
    end
    lists[line] = lists[line] == nil and list and list .. copies[list] or false
  end
  return lists
end

---Call it straight from `Game:Vary`. A list goes by its `ID`; else by its source, so that what is computed in it may
---change; else, if it is not written out at the call, by its entries.
---@param entries any[]
---@param id any
---@return string file
---@return string name
function variations.identify(entries, id)
  local caller = getinfo(3, "Sl") or { source = "", currentline = 0 }
  local file, text = caller.source:sub(2), globals.texts[caller.source]
  if id then return file, tostring(id) end
  if text and not getinfo(2, "t").istailcall then
    lists_in[text] = lists_in[text] or read_lists(text)
    if lists_in[text][caller.currentline] then return file, lists_in[text][caller.currentline] end
  end
  local words = {}
  for n, entry in ipairs(entries) do
    words[n] = (type(entry) == "string" or type(entry) == "number") and entry or type(entry)
  end
  return file, table.concat(words, "\0")
end

return variations

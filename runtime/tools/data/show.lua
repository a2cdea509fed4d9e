-- Prints what an entry at the console gives. Tables are written out, as far as a screen can take.
local DEEPEST, MOST_ITEMS, WIDEST = 4, 100, 100

---@param value any
---@param indent string
---@return string
local function written(value, indent)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if type(value) == "function" then return "function" end
  if type(value) ~= "table" or not tostring(value):find("^table: ") then return tostring(value) end
  if #indent >= 2 * DEEPEST then return "{...}" end
  local items, inner = {}, indent .. "  "
  for key, item in pairs(value) do
    if #items == MOST_ITEMS then
      items[#items + 1] = "..."
      break
    end
    local is_name = type(key) == "string" and key:find("^[%a_][%w_]*$")
    local label = key == #items + 1 and "" or is_name and key .. " = " or "[" .. written(key, inner) .. "] = "
    items[#items + 1] = label .. written(item, inner)
  end
  if #items == 0 then return "{}" end
  local line = "{ " .. table.concat(items, ", ") .. " }"
  if #indent + #line <= WIDEST then return line end
  return "{\n" .. inner .. table.concat(items, ",\n" .. inner) .. "\n" .. indent .. "}"
end

---@param entry function
function _show(entry)
  local values = table.pack(entry())
  for i = 1, values.n do
    if type(values[i]) ~= "string" then values[i] = written(values[i], "") end
  end
  if values.n > 0 then print(table.unpack(values, 1, values.n)) end
end

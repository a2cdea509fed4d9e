-- What to say of a key that a definition does not take.

---@param key any one that is not among the keys
---@param keys table<string, string>
---@return string
return function(key, keys)
	local upper, names = tostring(key):upper(), {}
	if keys[upper] then return ("Did you mean '%s'?"):format(upper) end
	for name in pairs(keys) do names[#names + 1] = name end
	table.sort(names)
	return ("It takes %s."):format(table.concat(names, ", "))
end

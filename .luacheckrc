std = "lua54"
max_line_length = 120
exclude_files = { "lua_api/definitions" } -- generated stubs for editors

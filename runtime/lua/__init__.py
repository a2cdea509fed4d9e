"""The Lua VM, and the bindings that hand it the API. Nothing else imports lupa."""

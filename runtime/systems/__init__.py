"""The rules of the game, one folder a system. Each folder has an `install(sim)`, which the engine finds by itself."""

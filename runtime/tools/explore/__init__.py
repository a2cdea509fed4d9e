"""`tutelage explore`: plays a game in many ways, to find failures and dead lines.

A *move* is something that a player begins, such as an action. With the choices that follow it, it is an *episode*.
A *path* is the steps from the game's opening. A *find* is a step that reaches something new, such as a line.

`explorer` shares the time between two searches. A *walk* (`walker`) is real play, going on from earlier finds.
A *sweep* (`sweep`) plays one episode every way. Both play through `search`, which keeps the finds and failures, and
`pilot`, which drives the game and rewinds it.
"""

"""What the rules stand on: people, the clock, events, and the registries through which a system plugs in."""

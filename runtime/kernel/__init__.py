"""What every system stands on: people, the clock, events, saved state, and the registries that systems fill."""

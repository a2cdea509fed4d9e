"""How much a mod may ask of the machine."""

from msgspec import Struct

MIB = 1 << 20


class Limits(Struct, frozen=True, kw_only=True):
    """Pass as `Game(limits=Limits(seconds=5))`. Sizes are in bytes."""

    scene_instructions: int = 200_000_000
    handler_instructions: int = 10_000_000
    seconds: float = 20
    memory: int = 256 * MIB
    lines: int = 100_000
    output: int = 64 * MIB
    events: int = 100_000
    event_depth: int = 64
    timers: int = 100_000
    scenes: int = 1_000
    variables: int = 16 * MIB
    nesting: int = 32
    file: int = 16 * MIB
    asset: int = 64 * MIB
    zip: int = 256 * MIB
    zip_files: int = 100_000
    answer: int = 200
    years: float = 200
    people: int = 1_000_000
    undo_steps: int = 100
    undo_memory: int = 256 * MIB

"""Takes the place of watchfiles under wine. It notices nothing."""

import asyncio
from collections.abc import AsyncIterator

Change = object


async def awatch(*paths: object, stop_event: asyncio.Event, **options: object) -> AsyncIterator[object]:
    await stop_event.wait()
    for change in ():
        yield change

"""The Knowledge screen in Chromium: opening it, and answering a click, with 100 nodes and with 1,000."""

import random
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from harness import Row, temporary_mod
from playwright.sync_api import sync_playwright

FRAME = 1 / 60
# Seconds from a click until the page has what was asked for, and the frame that shows it is drawn.
TIMED_CLICK = """([target, wanted]) => new Promise((done) => {
  const start = performance.now();
  const observer = new MutationObserver(() => {
    if (!document.querySelector(wanted)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
  });
  observer.observe(document.body, { childList: true, subtree: true, attributes: true });
  document.querySelector(target).click();
})"""


def tree(size: int) -> dict[str, Any]:
    """Fields of 50 nodes in five tiers. Each node above the first tier needs one or two below it."""
    dice, nodes = random.Random(size), []
    for place in range(size):
        tier, below = place % 50 // 10, range(place - place % 10 - 10, place - place % 10)
        needs = [f"n{need}" for need in dice.sample(below, dice.choice([1, 1, 2]))] if tier else []
        nodes.append({"id": f"n{place}", "field": f"f{place // 50}", "tier": tier + 1, "requires": needs})
    return {"fields": [{"id": f"f{field}"} for field in range(size // 50)], "nodes": nodes}


@contextmanager
def served(size: int) -> Iterator[str]:
    with temporary_mod({"Knowledge/tree.ulknowledge": tree(size)}) as mod:
        options = ["--mods", str(mod), "--save", str(mod.parent / "game.json"), "--port", "0", "--no-browser"]
        command = [sys.executable, "-m", "tutelage", "play", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.terminate()


def rows() -> Iterator[Row]:
    with ExitStack() as held:
        urls = {size: held.enter_context(served(size)) for size in (100, 1000)}
        browser = held.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        opening: dict[int, list[float]] = {size: [] for size in urls}
        for _ in range(6):
            for size, url in urls.items():
                page.goto(url)
                page.wait_for_selector(".story")
                opening[size].append(page.evaluate(TIMED_CLICK, ["#rail [href='#knowledge']", ".node"]))
        choosing = []
        for _ in range(15):
            other = page.locator(".node[aria-selected='false']").first.get_attribute("id").removeprefix("node-")
            choosing.append(page.evaluate(TIMED_CLICK, [f"#node-{other}", f".details[data-node='n{other}']"]))
        page.goto(f"{urls[1000]}#knowledge?node=n0")
        page.wait_for_selector(".details[data-node='n0']")
        studying = [page.evaluate(TIMED_CLICK, [".details button", "body:not(.busy)"]) for _ in range(11)]
    first = f"the first time, with the layout to compute: {opening[1000][0] / opening[100][0]:.1f}x"
    ours, theirs = (statistics.median(opening[size][1:]) for size in (1000, 100))
    yield Row("open the Knowledge screen, 1,000 nodes", "100 nodes", ours, theirs, at_most=3, note=first)
    yield Row("choose one of 1,000 nodes", "a frame at 60 Hz", statistics.median(choosing), FRAME, at_most=4)
    yield Row("study one of 1,000 nodes, and save", "a frame at 60 Hz", statistics.median(studying), FRAME, at_most=4)

"""A real server, and real browsers to play on it."""

import json
import os
import shutil
import subprocess
import urllib.error
import urllib.request

import pytest
from harness import COMMAND
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=15_000)


class Server:
    """`tutelage play` on the table's mods. Its data folder is inside the table's home."""

    def __init__(self, table):
        self.table, self.process, self.port = table, None, 0

    def start(self, *options, save=True, mods=True, command=(*COMMAND, "play")):
        table = self.table
        words = [*command, "--no-browser", "--port", self.port, *options]
        words += (["--save", table.save] if save else []) + (["--mods", table.mods] if mods else [])
        home = {"HOME": str(table.home), "XDG_DATA_HOME": str(table.home / "data")}
        with (table.home / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                map(str, words), stdout=subprocess.PIPE, stderr=log, text=True, env=os.environ | home
            )
        self.url = self.process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:"), self.log
        self.port = int(self.url.split(":")[2].strip("/"))
        return self

    @property
    def log(self):
        return (self.table.home / "server.log").read_text()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def request(self, path="", body=None, **headers):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            reply = opener.open(urllib.request.Request(self.url + path, body, headers), timeout=30)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, reply.read(), reply.headers

    def post(self, request):
        return json.loads(self.request("api/session", json.dumps(request).encode())[1])

    def view(self, **asked):
        return self.post({"asked": asked})

    def send(self, do, **keys):
        return self.post({"command": {"do": do, "turn": self.view()["turn"], **keys}})


@pytest.fixture
def server(table):
    server = Server(table)
    yield server
    started = server.port
    server.kill()
    assert not started or "Traceback" not in server.log, server.log


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"These tests need `{names[0]}` on PATH.")
    return path


@pytest.fixture(scope="module")
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(1366, 850)
        yield driver


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    """Any error in the page's scripts, and any breach of its content policy, fails the test."""
    context, errors = browser.new_context(viewport={"width": 1366, "height": 768}), []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    yield context.new_page()
    context.close()
    assert not errors

"""The generated files, and `tutelage new`, tried with the tools that read them."""

import json
import os
import shutil
import subprocess

import jsonschema
import pyjson5
import pytest
from harness import ROOT
from pages import run
from tutelage.game.engine import Setup
from tutelage.tools.check.check import check
from tutelage.tools.reference.files import generated
from tutelage.tools.reference.surface import REGENERATE


@pytest.fixture
def fresh(tmp_path):
    run("tutelage new fresh", tmp_path)
    return tmp_path / "fresh"


@pytest.fixture
def server():
    if not shutil.which("lua-language-server") and not os.environ.get("CI"):
        pytest.skip("lua-language-server is not on PATH; conda-forge has it")
    return ["lua-language-server"]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def validator(file):
    name = file.name if file.name == "mod.json" else f"{file.suffix[1:]}.json"
    schema = json.loads((ROOT / "lua_api/schemas" / name).read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_the_generated_files_are_current():
    folders = [ROOT / "lua_api/definitions", ROOT / "lua_api/schemas"]
    files = [ROOT / "docs/api.md", *(file for folder in folders for file in folder.iterdir())]
    on_disk = {file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8") for file in files}
    stale = {name for name, _ in on_disk.items() ^ generated().items()}
    assert not stale, f"Run: {REGENERATE}"


def test_the_schemas_accept_the_bundled_mods_and_a_new_one(fresh):
    files = [
        file
        for mods in (ROOT / "mods", fresh.parent)
        for glob in ("*/*/*.ul*", "*/mod.json")
        for file in mods.glob(glob)
    ]
    assert len(files) > 10
    for file in files:
        data = pyjson5.decode(file.read_text(encoding="utf-8"))
        validator(file).validate(data)
        assert fresh not in file.parents or (file.parent / data["$schema"]).is_file()


@pytest.mark.parametrize(
    ("node", "is_sound"),
    [
        ({"id": "knots", "study": 0.5, "requires": ["first_aid:60"], "teaches": {"nerve": 1}}, True),
        ({"id": "knots", "study": 0}, False),
        ({"id": "knots", "studdy": 5}, False),
        ({"id": "knots", "requires": ["first_aid:101"]}, False),
        ({"id": "knots", "bands": ["One"]}, False),
        ({"name": "Knots"}, False),
    ],
)
def test_the_schema_and_the_loader_agree(table, node, is_sound):
    mod = table.mod("more", {"mod.json": {"after": ["ship"]}, "Knowledge/k.ulknowledge": {"nodes": [node]}})
    file = mod / "Knowledge/k.ulknowledge"
    assert validator(file).is_valid({"nodes": [node]}) == is_sound
    assert all(found.file != str(file) for found in check(Setup(mods=[table.mods]))) == is_sound


def diagnose(server, mod, scratch):
    report = scratch / "report.json"
    options = {"check": mod, "checklevel": "Information", "check_format": "json", "check_out_path": report}
    options |= {"logpath": scratch / "log", "metapath": scratch / "meta"}
    subprocess.run([*server, *(f"--{key}={value}" for key, value in options.items())], capture_output=True, timeout=120)
    files = json.loads(report.read_text(encoding="utf-8")) or {}
    return {
        (uri.rpartition("/")[2], found["range"]["start"]["line"] + 1, found["code"])
        for uri, diagnostics in files.items()
        for found in diagnostics
    }


def test_the_language_server_finds_only_what_is_wrong(server, fresh, tmp_path):
    shutil.copytree(ROOT / "mods", fresh / "bundled")
    shutil.copy(fresh / ".tutelage/definitions/tutelage.lua", fresh / "bundled")  # a library itself is never checked
    shutil.rmtree(fresh / ".tutelage/definitions")
    (fresh / "Scenes/wrong.lua").write_text(
        'Knowledge:learn("x", "two")\nGame:Sya()\nio.open("x")\nKnowledge:has("x", Actor)'
    )
    assert diagnose(server, fresh, tmp_path) == {
        ("wrong.lua", 1, "param-type-mismatch"),
        ("wrong.lua", 2, "undefined-field"),
        ("wrong.lua", 3, "undefined-global"),
    }


def test_the_language_server_finds_nothing_in_a_new_mod(server, fresh, tmp_path):
    assert diagnose(server, fresh, tmp_path) == set()


def test_the_language_server_completes_the_api(server, fresh, tmp_path):
    command = [*server, f"--logpath={tmp_path / 'log'}", f"--metapath={tmp_path / 'meta'}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def send(method, params, **id):
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **id}).encode()
            process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            process.stdin.flush()

        def ask(method, params):
            send(method, params, id=method)
            while True:
                length, _ = process.stdout.readline().split()[1], process.stdout.readline()
                if (reply := json.loads(process.stdout.read(int(length)))).get("id") == method:
                    return reply["result"]

        try:
            ask("initialize", {"rootUri": fresh.as_uri(), "capabilities": {}})
            send("initialized", {})
            file = {"uri": (fresh / "Scenes/typing.lua").as_uri()}
            send(
                "textDocument/didOpen",
                {"textDocument": file | {"languageId": "lua", "version": 1, "text": "Knowledge:"}},
            )
            ask("textDocument/documentSymbol", {"textDocument": file})  # answered once the workspace has loaded
            offered = ask("textDocument/completion", {"textDocument": file, "position": {"line": 0, "character": 10}})
        finally:
            process.kill()
    assert {"has", "learn", "score"} <= {item["label"].partition("(")[0] for item in offered["items"]}


@pytest.mark.parametrize("name", ["fresh", "My first mod", "2nd.café"])
def test_a_new_mod_passes_every_tool(tmp_path, name):
    run(f"tutelage new 'deep/{name}'", tmp_path)
    for tool in ("check", "test", "explore"):
        assert '"severity"' not in run(f"tutelage {tool} --mods 'deep/{name}' --json", tmp_path)
    assert "2 passed" in run("tutelage test --mods deep", tmp_path)


def test_two_new_mods_keep_out_of_each_others_way(fresh):
    run("tutelage new second", fresh.parent)
    assert check(Setup(mods=[fresh.parent])) == []


@pytest.mark.parametrize("folder", ["mods/ship", "mods/ship/Jobs/sailor.lua", "scratch", "ul_Base", "..."])
def test_new_refuses_a_place_or_a_name_that_is_taken(table, folder):
    before = contents(table.home)
    assert table.cli("new", folder, mods=False, status=1).err.startswith("error: ")
    assert contents(table.home) == before


def test_the_editors_files_are_added_and_none_is_replaced(table):
    mod = table.mod("ship", {".luarc.json": "{}"})
    before = contents(mod)
    assert "Kept mods/ship/.luarc.json" in run("tutelage new mods/ship --editor", table.home)
    assert before.items() < contents(mod).items()
    assert (mod / ".tutelage/definitions/tutelage.lua").is_file()


def test_the_language_server_finds_nothing_in_a_new_game(server, table, tmp_path):
    table.cli("new", "tale", "--game", mods=False)
    (table.home / "tale/Scenes/menu.lua").write_text("""local armed = Game:Visits() > 1
Game:Choose { ID = "menu", "Stay", armed and "Fight", armed and { TEXT = "Run", ONCE = true } }
Game:Narrate(Game:Vary { "One.", armed and "Two.", MODE = "stop" }, { sound = "gull.ogg" })
""")
    assert diagnose(server, table.home / "tale", tmp_path) == set()

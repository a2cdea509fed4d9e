"""One mistake is one finding: what follows from it is not held against other files."""

from pathlib import Path

import pytest
from tutelage.game.engine import Setup
from tutelage.tools.check.check import check

ITEMS = 'local Items = require("ul_Items/items")\n'
GOODS = 'Items:define { ID = "tar" }\nItems:define { ID = "rope", %s = 6 }\nItems:define { ID = "lamp" }'
ACTION = 'return { CONDITIONS = { { TYPE = "ITEM", ITEM = "%s" } } }'
MOD = {
    "mod.json": {"version": "1.1", "requires": ["ul_Items"]},
    "Scripts/goods.lua": ITEMS + GOODS % "PRICE",
    "Actions/light.lua": ACTION % "lamp",
    "Scenes/gift.lua": ITEMS + 'Effects:apply { { ITEM = "lamp" } }',
}


def places(table, files):
    mods = [table.mod("m", MOD | files), table.mod("addon", {"mod.json": {"requires": ["m>=1.1"]}})]
    return [(Path(found.file).name, found.code) for found in check(Setup(mods=mods))]


@pytest.mark.parametrize(
    ("manifest", "code"),
    [
        ('{ "version": 1.1, "requires": ["ul_Items"] }', "wrong-value"),
        ('{ "version": "1.1", "requires": "ul_Items" }', "wrong-value"),
        ('{ "version": "1.1", "requires": ["ul_Items>=1.0", 3] }', "wrong-value"),
        ('{ "version": "1.1" "requires": ["ul_Items"] }', "syntax"),
    ],
)
def test_a_fault_in_a_manifest_is_the_only_finding(table, manifest, code):
    assert places(table, {"mod.json": manifest}) == [("mod.json", code)]


@pytest.mark.parametrize(
    "files",
    [
        {"Scripts/goods.lua": ITEMS + GOODS % "Price"},
        {
            "Scripts/goods.lua": ITEMS + 'Items:define { ID = "tar" } error("early") require("more")',
            "Lib/more.lua": ITEMS + "for id in pairs { lamp = 1 } do Items:define { ID = id } end",
        },
    ],
)
def test_what_a_failed_script_did_not_get_to_is_not_called_undefined(table, files):
    assert places(table, files) == [("goods.lua", "script-error")]
    assert ("slip.lua", "unknown-id") in places(table, files | {"Actions/slip.lua": ACTION % "lmap"})

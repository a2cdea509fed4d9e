import shutil
import subprocess
import sys
import zipfile

from harness import ROOT

SHIPPED = {"runtime": "tutelage", "lua_api": "tutelage/lua_api", "mods": "tutelage/mods"}


def test_the_wheel_holds_every_file_of_the_product_and_nothing_beside_it(tmp_path):
    source = tmp_path / "source"
    for folder in SHIPPED:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    wanted = {
        f"{package}/{file.relative_to(source / folder).as_posix()}"
        for folder, package in SHIPPED.items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted


def test_a_scene_that_is_not_saved_needs_no_numpy():
    words = [sys.executable, "-X", "importtime", "-m", "tutelage", "run", "ynl_trial_shift", "--choose", "honest,pell"]
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert "Odile" in done.stdout and "lupa" in done.stderr and "numpy" not in done.stderr

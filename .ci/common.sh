# Sourced by each stage. `tools` keeps what `install` fetched, and `scratch` is gone when the stage ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
tools=${TUTELAGE_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/tutelage-ci}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export CI=true # no test may be skipped
export PATH="$PATH:$tools/programs/bin:$tools/node/node_modules/.bin"
export NODE_PATH="$tools/node/node_modules"
uv=$root/.venv/bin/uv

# Downloads fail now and then.
retry() { "$@" || { sleep 5 && "$@"; } || { sleep 20 && "$@"; }; }

# Builds the files that git tracks, as they now are, into $scratch/dist. In place, a stale build/ could slip in.
build_wheel() {
  mkdir "$scratch/source"
  git ls-files -z runtime lua_api mods pyproject.toml README.md | xargs -0 cp --parents -t "$scratch/source"
  .venv/bin/python -m build --wheel --no-isolation --outdir "$scratch/dist" "$scratch/source" >"$scratch/build.log" 2>&1 ||
    { cat "$scratch/build.log" && false; }
  wheel=$(echo "$scratch"/dist/*.whl)
}

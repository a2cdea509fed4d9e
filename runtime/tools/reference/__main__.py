"""`python -m tutelage.tools.reference`, in the repository's root, writes the generated files again."""

import sys
from pathlib import Path

from .files import generated

if not Path("lua_api").is_dir():
    sys.exit("Run this in the root of the repository.")
for name, text in generated().items():
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8", newline="\n")

"""The build hook that puts the site's pages into every wheel, so that a wheel needs Python alone."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontendHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # the Makefile builds a checkout's pages, and only when they change
            return
        root = Path(self.root)
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Installing Recsite from source needs Node 20 or later, and `npm` is not on the PATH.")
        subprocess.run([npm, "ci", "--include=dev", "--no-audit", "--no-fund"], cwd=root / "frontend", check=True)
        subprocess.run([npm, "run", "build"], cwd=root / "frontend", check=True)
        if not (root / "recsite" / "frontend" / "index.html").is_file():
            raise RuntimeError("The frontend's build left no recsite/frontend/index.html.")

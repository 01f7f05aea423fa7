"""Adding a game touches only bot/rules. This adds one to a copy of the bot, and plays it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def test_a_new_game_needs_one_module_and_its_registration(tmp_path):
    for package in ("bot", "cogs", "data"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "tests").mkdir()
    for file in ("pyproject.toml", "tests/conftest.py", "tests/table.py"):
        shutil.copy(ROOT / file, tmp_path / file)
    shutil.copy(HERE / "trial" / "scenario.py", tmp_path / "tests" / "test_scenario.py")

    shutil.copy(HERE / "trial" / "haggling.py", tmp_path / "bot" / "rules")
    registry = tmp_path / "bot" / "rules" / "rulesets.py"
    source = registry.read_text(encoding="utf-8")
    source = source.replace("from bot", "from bot.rules.haggling import HAGGLING\nfrom bot", 1)
    registry.write_text(
        source.replace("rules in (\n", "rules in (HAGGLING,\n", 1), encoding="utf-8"
    )

    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert "1 passed" in run.stdout, run.stdout

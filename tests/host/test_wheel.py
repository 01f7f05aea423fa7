"""The wheel, installed outside the checkout. Its dependencies are those of this Python."""

import asyncio
import os
import subprocess
import sys

from tests.process.rig import ANN, rigged


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(root, folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, root)
    (wheel,) = folder.glob("*.whl")
    site = folder / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    return site


async def test_the_wheel_is_a_whole_bot(tmp_path, request):
    root = request.config.rootpath
    site = await asyncio.to_thread(install, root, tmp_path)
    for pattern in ("data/*.csv", "bot/store/migrations/*.sql", "bot/**/*.py", "cogs/**/*.py"):
        packed = {path.relative_to(site) for path in site.glob(pattern)}
        assert packed == {path.relative_to(root) for path in root.glob(pattern)} != set()

    async with rigged(tmp_path) as rig:
        bot = await rig.start(PYTHONPATH=str(site))
        await rig.player(ANN, "Ann")
        assert (await rig.say(ANN, "buy", item="Smartphone")).public
        await bot.stop()

    settings = {"PYTHONPATH": str(site), "TABKEEPER_DATABASE": str(rig.database)}
    there = {"cwd": tmp_path, "env": os.environ | settings}
    where = "import bot, cogs, data; print(bot.__file__, cogs.__file__, data.__file__)"
    assert run(sys.executable, "-c", where, **there).count(str(site)) == 3
    assert "is sound" in run(site / "bin" / "tabkeeper", "check", **there)

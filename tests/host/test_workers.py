import asyncio
import errno
import os
import signal
import sys
import time

import loky
import psutil
import pytest

from bot.errors import HostProblem, Refusal
from bot.services.core import workers as module
from bot.services.core.workers import Workers
from tests.process.waiting import has_ended, until

GUILD, OTHER = 7, 9


@pytest.fixture
async def workers():
    workers = Workers()
    yield workers
    await workers.close()


async def busy(workers, tmp_path):
    """A job that has begun and will not end, and the process that runs it."""
    process, begun = psutil.Process(await workers.run(GUILD, os.getpid)), tmp_path / "begun"
    job = asyncio.create_task(workers.run(GUILD, lambda: begun.touch() or time.sleep(600)))
    await until(begun.exists)
    return job, process


async def test_a_worker_that_dies_gives_a_refusal_and_spares_other_jobs(workers, tmp_path):
    job, process = await busy(workers, tmp_path)
    other = asyncio.create_task(workers.run(OTHER, pow, 2, 3))
    process.kill()
    with pytest.raises(Refusal, match="was stopped"):
        await job
    assert (await other, await workers.run(GUILD, pow, 2, 4)) == (8, 16)


async def test_a_worker_that_dies_while_idle_costs_no_job(workers):
    process = psutil.Process(await workers.run(GUILD, os.getpid))
    process.kill()
    await until(lambda: not process.is_running())
    assert await workers.run(GUILD, pow, 2, 3) == 8


async def test_a_job_that_overruns_is_stopped(workers, monkeypatch):
    process = psutil.Process(await workers.run(GUILD, os.getpid))
    with monkeypatch.context() as hurried:
        hurried.setattr(module, "JOB_SECONDS", 0.1)
        with pytest.raises(Refusal, match="minutes"):
            await workers.run(GUILD, time.sleep, 600)
    assert has_ended(process)
    assert await workers.run(GUILD, pow, 2, 3) == 8


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a worker's memory.")
async def test_a_job_that_wants_too_much_memory_is_stopped(workers):
    with pytest.raises(Refusal, match="too much memory"):
        await workers.run(GUILD, lambda size: len(bytes(size)), module.JOB_BYTES)
    assert await workers.run(GUILD, pow, 2, 3) == 8


async def test_a_cancelled_job_does_not_hold_up_the_next(workers, tmp_path):
    job, process = await busy(workers, tmp_path)
    job.cancel()
    await asyncio.wait([job])
    assert has_ended(process)
    assert await workers.run(GUILD, pow, 2, 3) == 8


async def test_closing_stops_a_running_job_and_takes_no_more(workers, tmp_path):
    job, process = await busy(workers, tmp_path)
    await workers.close()
    assert has_ended(process)
    for refused in (job, workers.run(GUILD, pow, 2, 3)):
        with pytest.raises(Refusal, match="restarting"):
            await refused


async def test_a_worker_outlives_a_jobs_error_and_the_bots_signals(workers):
    pid = await workers.run(GUILD, os.getpid)
    with pytest.raises(ZeroDivisionError):
        await workers.run(GUILD, divmod, 1, 0)
    for number in (signal.SIGINT, signal.SIGTERM):
        os.kill(pid, number)
    assert await workers.run(GUILD, os.getpid) == pid


async def test_a_worker_never_has_the_token(workers, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert not await workers.run(GUILD, os.getenv, "DISCORD_TOKEN")


async def test_a_host_that_cannot_start_a_worker_is_named(workers, monkeypatch):
    def fail(**options):
        raise OSError(errno.ENOSPC, "No space left on device", "/a/private/path")

    monkeypatch.setattr(loky, "ProcessPoolExecutor", fail)
    with pytest.raises(HostProblem, match=r"^Cannot start a worker process: No space[a-z ]*\.$"):
        await workers.run(GUILD, pow, 2, 3)


async def test_one_servers_jobs_leave_a_worker_for_the_others(workers, tmp_path):
    job, _ = await busy(workers, tmp_path)
    queued = [asyncio.create_task(workers.run(GUILD, pow, 2, n)) for n in range(3)]
    assert await workers.run(OTHER, pow, 2, 3) == 8
    assert not any(each.done() for each in queued)
    job.cancel()
    assert await asyncio.gather(*queued) == [1, 2, 4]

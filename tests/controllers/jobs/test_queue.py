from threading import Event

import pytest

from pcadesk.controllers.jobs.queue import Job, JobQueue
from pcadesk.controllers.jobs.runner import Runner


@pytest.fixture
def runner(qapp):
    runner = Runner(pytest.fail)
    yield runner
    runner.close()


def test_jobs_end_in_order_whether_slow_inline_or_failing(qtbot, runner):
    ended = []
    queue = JobQueue(runner, lambda n: Job(lambda: 12 // n, ended.append, lambda _: ended.append("failed"), n == 4))
    for number in (1, 0, 4, 6):
        queue.add(number)
    queue.add(2, first=True)
    qtbot.waitUntil(lambda: not runner.busy)
    assert (ended, list(queue.pending)) == ([12, 6, "failed", 3, 2], [])


def test_cancelling_drops_every_pending_request_and_later_ones_still_run(qtbot, runner):
    release, ended, dropped = Event(), [], []
    queue = JobQueue(runner, lambda n: Job(lambda: release.wait(20) and n, ended.append, pytest.fail), dropped.extend)
    queue.add(1)
    queue.add(2)
    runner.cancel()
    queue.add(3)
    release.set()
    qtbot.waitUntil(lambda: not runner.busy)
    assert (ended, dropped) == ([3], [1, 2])

import gc
import threading

import pytest
from PySide6.QtCore import QObject

from pcadesk.controllers.jobs.housekeeping import GarbageCollector
from pcadesk.controllers.jobs.runner import Runner


@pytest.fixture
def runner(qapp):
    runner = Runner(lambda error: pytest.fail(str(error)))
    yield runner
    runner.close()


def test_work_runs_on_a_worker_and_is_received_on_the_gui_thread(runner, qtbot):
    threads = []
    runner.run(threading.current_thread, lambda worker: threads.extend([worker, threading.current_thread()]))
    qtbot.waitUntil(lambda: not runner.busy)
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_a_result_already_on_its_way_is_dropped_for_a_newer_job(runner, qtbot):
    received, sent = [], threading.Event()

    def old():
        yield "old"
        sent.set()

    runner.stream(old, received.append)
    sent.wait()
    runner.run(lambda: "new", received.append)
    qtbot.waitUntil(lambda: not runner.busy)
    assert received == ["new"]


def test_garbage_made_on_a_worker_waits_for_the_gui_thread(runner, qtbot):
    freed_on = []

    class Cycle:
        def __init__(self):
            self.me = self

        def __del__(self):
            freed_on.append(threading.current_thread())

    def litter():
        for _ in range(5000):
            Cycle()

    owner = QObject()
    GarbageCollector(owner)
    try:
        runner.run(litter, lambda _: None)
        qtbot.waitUntil(lambda: len(freed_on) == 5000)
    finally:
        gc.enable()
    assert set(freed_on) == {threading.main_thread()}

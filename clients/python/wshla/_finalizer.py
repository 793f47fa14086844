"""Closing what the program has left open, so that its last sends arrive and its federates resign."""

import os
import sys
import threading
import weakref
from collections.abc import Callable


class Finalizer:
    """Calls `close` when the last reference to this goes, or at exit, but not in a process that was forked since."""

    def __init__(self, close: Callable[[], None]) -> None:
        process = os.getpid()
        finalize = weakref.finalize(self, lambda: close() if os.getpid() == process else None)
        # A forked worker of `multiprocessing` runs that module's finalizers, and then ends without running `atexit`.
        if (multiprocessing := sys.modules.get("multiprocessing")) and multiprocessing.parent_process():
            from multiprocessing.util import Finalize

            at_exit = Finalize(None, close_after_threads, (finalize,), exitpriority=0)
            weakref.finalize(self, at_exit.cancel)


class Closer(threading.Thread):
    """Closes something once the program's own threads have ended."""


def program_threads() -> list[threading.Thread]:
    """The threads that the process waits for before it ends."""
    others = (thread for thread in threading.enumerate() if thread is not threading.main_thread())
    return [thread for thread in others if not thread.daemon and not isinstance(thread, Closer)]


def close_after_threads(close: Callable[[], object]) -> None:
    def run() -> None:
        while threads := program_threads():
            threads[0].join()
        close()

    if program_threads():
        Closer(target=run).start()
    else:
        close()

"""Closing what the program has left open, so that its last sends arrive and its federates resign."""

import os
import signal
import sys
import threading
import weakref
from collections.abc import Callable

from wshla._native import before_sigterm


class Finalizer:
    """Calls `close` when the last reference to this goes, or at exit, but not in a process that was forked since."""

    def __init__(self, close: Callable[[], None]) -> None:
        process, closing = os.getpid(), threading.RLock()

        def close_in_own_process() -> None:
            if os.getpid() == process:
                # A second caller waits, so that it does not end the process before the first has finished.
                with closing:
                    close()

        self.close = close_in_own_process
        weakref.finalize(self, self.close)
        if (multiprocessing := sys.modules.get("multiprocessing")) and multiprocessing.parent_process():
            watch_worker(multiprocessing.current_process().daemon)
            in_worker.add(self)


#: The finalizers of a worker of `multiprocessing`, which may end without running `atexit`.
in_worker: weakref.WeakSet[Finalizer] = weakref.WeakSet()
watched_process = 0


def watch_worker(is_daemon: bool) -> None:
    """Has the finalizers run when this worker returns, or when its parent ends it, as a `Pool` does with SIGTERM."""
    global watched_process
    if watched_process == os.getpid():
        return
    from multiprocessing.util import Finalize

    watched_process = os.getpid()
    Finalize(None, close_on_return, exitpriority=0)
    if is_daemon and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        before_sigterm(close_all)


def close_all() -> None:
    for finalizer in list(in_worker):
        try:
            finalizer.close()
        except Exception:
            sys.excepthook(*sys.exc_info())


def program_threads() -> list[threading.Thread]:
    """The program's own threads that the process waits for before it ends."""
    others = (thread for thread in threading.enumerate() if thread is not threading.main_thread())
    return [thread for thread in others if not thread.daemon and thread is not threading.current_thread()]


def close_on_return() -> None:
    def close_after_threads() -> None:
        while threads := program_threads():
            threads[0].join()
        close_all()

    if program_threads():
        threading.Thread(target=close_after_threads).start()
    else:
        close_all()

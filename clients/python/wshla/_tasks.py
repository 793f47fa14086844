"""Awaiting the native module's calls in asyncio."""

import asyncio
import functools
import itertools
from collections.abc import Awaitable, Callable, Generator
from typing import Any, Generic, ParamSpec, Protocol, TypeVar

from wshla._native import Task

#: True once in 256 calls. A task that always finds a callback waiting lets the other tasks run that often.
must_yield = itertools.cycle([True] + [False] * 255).__next__

Result = TypeVar("Result")


async def finish(task: Result | Task) -> Result:
    """Awaits the `Task` of a native call. A call that did not have to wait has returned its result instead."""
    if type(task) is not Task:
        return task
    result: Result
    try:
        while task.should_busy_poll():
            await asyncio.sleep(0)
            if (result := task.poll()) is not task:
                return result
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        while (result := task.poll(lambda: loop.call_soon_threadsafe(woken.set))) is task:
            await woken.wait()
            woken.clear()
    finally:
        task.cancel()
    return result


class SupportsExit(Protocol):
    async def __aexit__(self, exception: object, *_: object) -> None: ...


Opened = TypeVar("Opened", bound=SupportsExit)
Arguments = ParamSpec("Arguments")


class Opening(Generic[Opened]):
    """Await it, or use it in `async with`, which also closes what it opens."""

    def __init__(self, start: Callable[[], Awaitable[Opened]]) -> None:
        self._start = start

    def __await__(self) -> Generator[Any, None, Opened]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Opened:
        self._opened = await self._start()
        return self._opened

    async def __aexit__(self, *exception: object) -> None:
        await self._opened.__aexit__(*exception)


def opening(function: Callable[Arguments, Awaitable[Opened]]) -> Callable[Arguments, Opening[Opened]]:
    """Makes a coroutine function return an `Opening`."""

    @functools.wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Opening[Opened]:
        return Opening(lambda: function(*args, **kwargs))

    return wrapper

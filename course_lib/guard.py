"""Call a student's function without letting it hang the notebook."""

import ctypes
import threading
import traceback
from collections.abc import Callable
from typing import Any


class TooSlow(BaseException):
    """The time limit passed. Not an Exception, so `except Exception` does not swallow it."""


def call_with_limit(function: Callable, *args: Any, seconds: float) -> Any:
    """Return function(*args), or raise TooSlow inside it after `seconds`.

    This needs no signals, so it works on every system. It stops any loop written in Python,
    but has to wait for a single call into C to return.
    """
    caller, finished, running = ctypes.c_ulong(threading.get_ident()), threading.Event(), True

    def watch() -> None:
        finished.wait(seconds)
        while running:  # again and again, in case a bare `except:` catches it
            ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(TooSlow))
            finished.wait(0.05)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        return function(*args)
    finally:
        running = False
        finished.set()
        watcher.join()


def describe_error(error: BaseException) -> str:
    """An exception in one line.

    >>> describe_error(KeyError(3))
    'KeyError: 3'
    """
    return traceback.format_exception_only(error)[-1].strip()[:300]

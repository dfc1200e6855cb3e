"""Where the library's errors, notes and warnings go."""

import inspect
import logging
import warnings


class Error(Exception):
    """A call failed. The message is the program's, and names the file, line and cause."""


def deliver(message: str) -> None:
    """Pass on a line that the program would have printed."""
    if not message.startswith("warning: "):
        logging.getLogger(__package__).info("%s", message.removeprefix("note: "))
        return
    # A warning is shown with the caller's line, however deep in the package it arose.
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message.removeprefix("warning: "), stacklevel=level)

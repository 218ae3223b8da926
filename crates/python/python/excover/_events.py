"""Puts a question to the core, and reads the events that answer it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ._native import Native, Stream
from ._search import Search


def ask(native: Native, search: Search, kind: str, **details: object) -> Stream:
    """Starts the question that the core knows as `kind`."""
    return native.ask(search, json.dumps({"kind": kind, **details}))


def events(stream: Stream) -> Iterator[Any]:
    """A solution is a list of options, or a tuple of its cost and that list. A piece of text is a
    `str`, and any other event the `dict` of its JSON."""
    try:
        while found := stream.more():
            for event in found:
                yield json.loads(event) if isinstance(event, bytes) else event
    finally:
        # A traceback would keep the search alive.
        del stream

"""Short stand-ins for links that are too long for a QR code. They last only while the server remembers them."""

import hashlib
import threading

from cachetools import LRUCache

from rulewright.queries import Diagnostic, InputError

PARAMETER = "short"
Parameters = dict[str, list[str]]

_links: LRUCache[str, Parameters] = LRUCache(8 * 2**20, lambda parameters: min(len(repr(parameters)), 2**20))
_lock = threading.Lock()


def shortened(parameters: Parameters) -> Parameters:
    key = hashlib.sha256(repr(parameters).encode()).hexdigest()[:24]
    with _lock:
        _links[key] = parameters
    return {PARAMETER: [key]}


def in_full(key: str) -> Parameters:
    with _lock:
        if key in _links:
            return _links[key]
    raise InputError(Diagnostic("bad-link", "this code is no longer on the server", hint="scan a fresh one"))

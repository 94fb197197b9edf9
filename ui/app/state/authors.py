"""Who a visitor is, as far as drafts and files go: the host, at the machine that runs the server, or a guest."""

import re
import secrets
from functools import cache
from pathlib import Path

import streamlit as st

from rulewright.queries.pages.authoring import Archive, archive_path
from rulewright.ui.app import settings
from rulewright.ui.app.workers import limits

HOST, COOKIE = "host", "rulewright-author"
_guests = Archive(None, limits.DRAFTS_BYTES // 2)


def visitor() -> str:
    """HOST, or a guest's own token, which their browser keeps as a cookie."""
    if not settings.current.shared:
        return HOST
    if "author" not in st.session_state:
        # Streamlit gives no address for this machine, but also none when it has lost the connection.
        by_name = re.fullmatch(r"(localhost|127\.0\.0\.1)(:\d+)?", st.context.headers.get("host", ""))
        cookie = st.context.cookies.get(COOKIE)
        token = cookie if isinstance(cookie, str) and re.fullmatch(r"[0-9a-f]{32}", cookie) else secrets.token_hex(16)
        st.session_state["author"] = HOST if by_name and st.context.ip_address is None else token
    return str(st.session_state["author"])


def is_host() -> bool:
    return visitor() == HOST


def archive_of(owner: str) -> Archive:
    """A guest's drafts never touch the host's disk."""
    return _on_disk(archive_path()) if owner == HOST else _guests


def archives() -> tuple[Archive, ...]:
    return _guests, archive_of(HOST)


@cache
def _on_disk(path: Path) -> Archive:
    return Archive(path, limits.KEPT_DRAFTS_BYTES)

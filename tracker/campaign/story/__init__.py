"""Telling the story: arcs, game sessions, threads, and the campaign's own cover."""

from tracker.campaign.story.arcs import (
    add_older_arc,
    arc_to_close,
    close_arc,
    drop_arc,
    edit_arc,
    open_arc,
    plan_arc,
    start_arc,
)
from tracker.campaign.story.cover import edit_campaign
from tracker.campaign.story.sessions import SessionAdded, add_session, edit_session, open_session
from tracker.campaign.story.threads import add_thread, close_thread, edit_thread, note_thread

__all__ = [
    "SessionAdded",
    "add_older_arc",
    "add_session",
    "add_thread",
    "arc_to_close",
    "close_arc",
    "close_thread",
    "drop_arc",
    "edit_arc",
    "edit_campaign",
    "edit_session",
    "edit_thread",
    "note_thread",
    "open_arc",
    "open_session",
    "plan_arc",
    "start_arc",
]

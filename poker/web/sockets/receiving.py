"""The receiving side of a socket, for as long as it is open."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from flask import current_app, request
from flask_login import current_user
from flask_sock import Sock
from gevent import Greenlet
from gevent.event import Event
from simple_websocket import ConnectionClosed

from poker.live.channels.channel import NOBODY, NoticeView, Viewer
from poker.live.channels.outbox import CloseCode, Outbox
from poker.live.token_bucket import TokenBucket
from poker.operations import messages
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.current import signed_in, site
from poker.web.core.language import current_language
from poker.web.sockets import connected, socket_limits, socket_trouble
from poker.web.sockets.byte_limit import ByteLimit
from poker.web.sockets.messages import Received

log = logging.getLogger(__name__)

# Pings are ours: simple-websocket's would cost a selector for every socket and every message.
SERVER_OPTIONS = {
    "max_message_size": 4096,
    "event_class": Event,
    "thread_class": lambda target: Greenlet(target),  # a patched Thread is one too, but larger
}
PING_AFTER = 20
PING_AT_TABLE_AFTER = 8  # where others may be waiting for a phone that has lost its network
MESSAGES_A_SECOND = 20
MESSAGE_BURST = 100
MOST_DELAY = 3.0
TOO_LATE = Message("held_up")
PONG = "{}"  # htmx swaps nothing for JSON without content

sock = Sock()


class Watched(Protocol):
    def join(self, viewer: Viewer) -> None: ...
    def leave(self, viewer: Viewer) -> None: ...


class Delay:
    """How long a message was on its way, beyond the quickest that this socket has carried.

    A phone's network can hold a tap for minutes and then deliver it, whatever the page does.
    """

    def __init__(self) -> None:
        self._quickest, self._arrived = float("inf"), 0.0

    def of(self, message: Received, now: float, was_queued: bool) -> float:
        """One that `was_queued` here gets the benefit of the doubt: the wait may have been ours."""
        if not was_queued:
            self._arrived = now
        if not message.has("sent"):
            return 0
        # The two clocks differ by a constant, which drops out.
        took = self._arrived - message.count("sent") / 1000
        if not was_queued:
            self._quickest = min(self._quickest, took)
        return took - self._quickest


def attend(
    websocket: Any,
    watched: Sequence[Watched] = (),
    obey: Callable[[Received], None] = lambda message: None,
    table_id: str = "",
    sitting_at: str = "",
) -> None:
    outbox, watched = Outbox(websocket), (site().online, *watched)
    flooders, client, clock = socket_limits.flooders(), socket_limits.client(), site().clock

    def cut_off() -> None:
        flooders.add(client, clock.seconds())
        outbox.close(CloseCode.TOO_FAST)

    socket_trouble.note_opened()
    websocket.sock = ByteLimit(websocket.sock, outbox, clock.seconds, on_flood=cut_off)
    viewer = Viewer(outbox)
    if current_user.is_authenticated:
        viewer = Viewer(outbox, signed_in().person.id, signed_in().sign_in.id, table_id)
        # Where pages share a socket's address, the one that sums up a sitting says so.
        viewer.sitting_at = sitting_at or request.args.get("sitting_at", "")
    viewer.language = current_language()
    try:
        for each in watched:
            each.join(viewer)
        _listen(websocket, outbox, viewer, obey, on_flood=cut_off)
    except ConnectionClosed:
        pass
    except Exception:
        # Left to Flask, this would write an HTTP error page into the socket.
        log.exception("A socket failed")
        outbox.close(CloseCode.FAULT)
    finally:
        for each in watched:
            each.leave(viewer)
        connected.closed_sockets().put(viewer.person_id, True, clock.seconds())
        outbox.finish()
        current_app.extensions["pacer"].wait_in_line()  # ending a request costs too


def _listen(
    websocket: Any,
    outbox: Outbox,
    viewer: Viewer,
    obey: Callable[[Received], None],
    on_flood: Callable[[], None],
) -> None:
    clock, render = site().clock, site().render
    fresh = TokenBucket(MESSAGE_BURST, MESSAGES_A_SECOND, clock.seconds())
    bucket, delay = site().online.shared_bucket(viewer.person_id, fresh), Delay()
    was_queued, ping_after = False, PING_AT_TABLE_AFTER if viewer.table_id else PING_AFTER
    # Once closed from our side, as on signing out, it obeys nothing that is still queued.
    while (received := _receive(websocket, outbox, ping_after)) is not None and outbox.is_open:
        if not bucket.spend(clock.seconds()) or len(websocket.input_buffer) > MESSAGE_BURST:
            return on_flood()
        message = Received(received)
        try:
            is_late = delay.of(message, clock.seconds(), was_queued) > MOST_DELAY
            if is_late and not site().lag.has_just_stalled:
                if message.word != "ping":
                    outbox.send(render(NoticeView(TOO_LATE, is_error=True), viewer.language))
                return outbox.close(CloseCode.TOO_LATE)
            if message.word == "ping":
                outbox.send(PONG)
            elif message.word in ("hidden", "visible"):
                viewer.is_hidden = message.word == "hidden"
            elif message.word == "dismiss" and viewer.person_id != NOBODY:
                messages.dismiss(
                    site(), viewer.person_id, message.text("what"), message.count("id")
                )
            else:
                obey(message)
        except Refusal as refusal:
            outbox.send(render(NoticeView(refusal.message, is_error=True), viewer.language))
        was_queued = bool(websocket.input_buffer)
    return None


def _receive(websocket: Any, outbox: Outbox, ping_after: float) -> str | bytes | None:
    """None once a quiet client has not answered a ping."""
    received: str | bytes | None
    pinged_at = float("inf")
    while (received := websocket.receive(ping_after)) is None:
        now = site().clock.seconds()
        if websocket.pong_received:
            websocket.pong_received, pinged_at = False, now
            outbox.ping()
        # The wait also ends after a freeze, in which no answer could be read.
        elif now - (pinged_at := min(pinged_at, now)) > 0.9 * ping_after:
            break
    return received

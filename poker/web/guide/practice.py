"""The practice hand. Its address holds the visitor's moves, and the site keeps nothing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.history.practice.steps import Move, Step, steps
from poker.history.practice.table import SETTINGS, YOU
from poker.live.channels.channel import NoticeView
from poker.rules.actions import Verb
from poker.rules.counting import Counting
from poker.table.views.faces import still_faces
from poker.table.views.private import private_hand_parts
from poker.table.views.public import public_parts
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.accounts.account import own_preferences
from poker.web.core.access import Area, Who
from poker.web.core.language import current_language, pgettext

blueprint = Area("practice", Who.ANYONE)

_MOVE = re.compile(rf"({'|'.join(Verb)})([0-9]{{0,9}})")
_STEP = re.compile(r"[0-9]{1,3}")
_INVITE = re.compile(r"/(invite|join)/[A-Za-z0-9_-]+")
# These need a shuffle, other people or a wait for the turn.
_LEFT_OUT = {"deal", "next-deal", "rail", "status", "bomb", "advance"}


class Place(NamedTuple):
    """A step, and the moves that lead to it."""

    moves: Sequence[Move]
    number: int
    step: Step

    def address(self, further: int = 0) -> str:
        moves = ".".join(f"{verb}{to or ''}" for verb, to in self.moves)
        number = self.number + further
        return url_for(".hand", moves=moves or None, step=number or None, next=_invite())


@blueprint.get("/learn/practice")
def hand() -> ResponseReturnValue:
    is_update = "HX-Request" in request.headers
    counting = Counting(
        SETTINGS.unit, SETTINGS.stakes.big_blind, own_preferences().big_blinds, current_language()
    )
    try:
        place = _asked_for()
    except Refusal:
        if not is_update:
            return redirect(url_for(".hand", next=_invite()), 303)
        place = _place([], 0)
    notice = None
    if "do" in request.args and place.step.is_own_turn:
        try:
            place = _place([*place.moves, _typed_move()], place.number + 1)
        except Refusal as refusal:
            why = Message("as_written", text=counting.say(refusal.message))
            notice = NoticeView(why, is_error=True)
    table = place.step.table
    parts = public_parts(table) | private_hand_parts(table, table.seats[YOU])
    if not is_update:
        parts |= still_faces(table.seats)
    return render_template(
        "guide/practice/update.html" if is_update else "guide/practice/page.html",
        settings=SETTINGS,
        parts={id: view for id, view in parts.items() if id not in _LEFT_OUT},
        place=place,
        lesson=counting.say(place.step.lesson),
        notice=notice,
        invite=_invite(),
    )


def _asked_for() -> Place:
    written, number = request.args.get("moves", ""), request.args.get("step", "0")
    found = [_MOVE.fullmatch(each) for each in written.split(".") if each]
    moves = [Move(Verb(each[1]), int(each[2] or 0)) for each in found if each]
    if len(moves) < len(found) or not _STEP.fullmatch(number):
        raise Refusal("practice_unreadable")
    return _place(moves, int(number))


def _place(moves: Sequence[Move], number: int) -> Place:
    so_far = steps(moves, pgettext("the learner’s name at the practice table", "Visitor"))
    number = min(number, len(so_far) - 1)
    return Place(moves[: so_far[number].moves_made], number, so_far[number])


def _typed_move() -> Move:
    if request.args["do"] not in tuple(Verb):
        raise Refusal("practice_unreadable")
    verb = Verb(request.args["do"])
    if verb not in (Verb.BET, Verb.RAISE):
        return Move(verb)
    plain = Counting(SETTINGS.unit, SETTINGS.stakes.big_blind, language=current_language())
    return Move(verb, plain.parse(request.args.get("amount", "")))


def _invite() -> str | None:
    """The one that the visitor came from."""
    wanted = request.args.get("next", "")
    return wanted if _INVITE.fullmatch(wanted) else None

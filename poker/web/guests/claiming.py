"""A guest in a new browser asks the host for their name, and waits."""

from typing import NamedTuple

from flask import flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from poker.operations import claims
from poker.services.home_games import members
from poker.services.home_games.claims import State, state_of
from poker.text.refusal import Refusal
from poker.web.accounts.entry import device, enter
from poker.web.core import throttle
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.language import say
from poker.web.guests.access import way_in

blueprint = Area("claiming", Who.ANYONE, "/claim")


class Asked(NamedTuple):
    """Kept in the browser's cookie."""

    token: str
    game_id: str
    name: str
    invite: str  # empty for a browser that is signed in as that guest


def ask(game_id: str, name: str, invite: str = "") -> ResponseReturnValue:
    user_id = signed_in().person.id if current_user.is_authenticated else None
    throttle.spend(throttle.claims())
    token, name = claims.ask(site(), game_id, name, user_id, device())
    session["claim"], session.permanent = list(Asked(token, game_id, name, invite)), True
    return redirect(url_for("guests.claiming.wait"), 303)


@blueprint.post("/confirm")
@open_to(Who.GUESTS)
def confirm() -> ResponseReturnValue:
    """For a browser that another game's host has let in."""
    game_id = request.form.get("game", "")
    with site().database.read() as connection:
        member = members.find(connection, game_id, signed_in().person.id)
    if not (member and member.is_unconfirmed):
        return redirect("/games", 303)
    if is_waiting_for(game_id):
        return redirect(url_for(".wait"), 303)
    try:
        return ask(game_id, member.person.name)
    except Refusal as refusal:
        flash(say(refusal.message))
        return redirect("/games", 303)


def is_waiting_for(game_id: str) -> bool:
    asked = _asked()
    is_here = asked is not None and asked.game_id == game_id
    return is_here and _state(asked) in (State.PENDING, State.APPROVED)


@blueprint.get("")
def wait() -> ResponseReturnValue:
    if (asked := _asked()) is None:
        return redirect(url_for("lobby.lobby"), 303)
    pages = site().game_pages
    answerers = pages.load(asked.game_id).asked_about(asked.name, pages.present(asked.game_id))
    return render_template(
        "guests/claim.html", asked=asked, answerers=answerers, state=_state(asked)
    )


@blueprint.get("/state")
def state() -> ResponseReturnValue:
    return {"state": _state(_asked())}


@blueprint.post("")
def collect() -> ResponseReturnValue:
    if (asked := _asked()) and _state(asked) is State.APPROVED:
        if sign_in := claims.collect(site(), asked.token, device()):
            return enter(sign_in, way_in(asked.game_id))
        if current_user.is_authenticated:
            del session["claim"]
            return redirect(way_in(asked.game_id, signed_in().person.id), 303)
    return redirect(url_for(".wait"), 303)


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    if (asked := _asked()) is None:
        return redirect(url_for("lobby.lobby"), 303)
    claims.withdraw(site(), asked.token)
    if _state(asked) is State.APPROVED:  # too late: the old browser is signed out
        return collect()
    del session["claim"]
    return redirect(url_for("guests.invite", token=asked.invite) if asked.invite else "/games", 303)


def _asked() -> Asked | None:
    return Asked(*session["claim"]) if "claim" in session else None


def _state(asked: Asked | None) -> State:
    if asked is None:
        return State.LAPSED
    with site().database.read() as connection:
        return state_of(connection, asked.token, site().clock.now())

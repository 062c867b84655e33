"""A guest in a new browser asks the host for their name, and waits."""

from typing import NamedTuple

from flask import redirect, render_template, session, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from poker.live.site import Site
from poker.services import claims, guests, hosting, inbox, invites
from poker.services.claims import State
from poker.table.hosting import Commitment
from poker.web import throttle
from poker.web.access import Area, Who
from poker.web.accounts.entry import device, enter
from poker.web.current import site
from poker.web.guests.access import way_in

blueprint = Area("claiming", Who.ANYONE, "/claim")


class Asked(NamedTuple):
    """Kept in the browser's cookie."""

    token: str
    table_id: str
    name: str
    invite: str


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    running: Site = state.app.extensions["site"]

    def lapse_claims() -> None:
        for table_id in running.database.write(lambda db: claims.sweep(db, running.clock.now())):
            running.games.refresh(table_id)

    running.every(60, lapse_claims, first_after=60)


def ask(invite: str, name: str) -> ResponseReturnValue:
    browser, now = device(), site().clock.now()

    def job(connection: Connection) -> Asked:
        table_id = invites.check(connection, invite, None, now)
        guests.check_allowed(connection)
        return Asked(claims.make(connection, table_id, name, browser, now), table_id, name, invite)

    throttle.spend(throttle.claims())
    asked = site().database.write(job)
    session["claim"], session.permanent = list(asked), True
    site().games.refresh(asked.table_id)
    _call_the_host(asked)
    return redirect(url_for("guests.claiming.wait"), 303)


def _call_the_host(asked: Asked) -> None:
    """One who is playing a tournament is not at the table that shows the request."""
    runner = site().tables.get(asked.table_id)
    game = runner.table.hosting if runner else None
    if game and game.commitment is Commitment.UNDER_WAY:
        text = f"Someone asks to play on as {asked.name}. Answer on the tournament's page."
        host_id, now = game.host.id, site().clock.now()
        site().database.write(lambda db: inbox.tell(db, host_id, text, now))
        site().people.refresh(host_id)


def is_waiting_for(table_id: str) -> bool:
    asked = _asked()
    is_here = asked is not None and asked.table_id == table_id
    return is_here and _state(asked) in (State.PENDING, State.APPROVED)


@blueprint.get("")
def wait() -> ResponseReturnValue:
    if (asked := _asked()) is None:
        return redirect(url_for("lobby.lobby"), 303)
    with site().database.read() as connection:
        host = hosting.load(connection, asked.table_id).host
    return render_template("guests/claim.html", asked=asked, host=host, state=_state(asked))


@blueprint.get("/state")
def state() -> ResponseReturnValue:
    return {"state": _state(_asked())}


@blueprint.post("")
def collect() -> ResponseReturnValue:
    asked, browser, now = _asked(), device(), site().clock.now()
    if asked and _state(asked) is State.APPROVED:
        token = asked.token
        if sign_in := site().database.write(lambda db: claims.collect(db, token, browser, now)):
            return enter(sign_in, way_in(asked.table_id))
    return redirect(url_for(".wait"), 303)


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    if (asked := _asked()) is None:
        return redirect(url_for("lobby.lobby"), 303)
    site().database.write(lambda db: claims.withdraw(db, asked.token))
    if _state(asked) is State.APPROVED:  # too late: the old browser is signed out
        return collect()
    del session["claim"]
    site().games.refresh(asked.table_id)
    return redirect(url_for("guests.invite", token=asked.invite), 303)


def _asked() -> Asked | None:
    return Asked(*session["claim"]) if "claim" in session else None


def _state(asked: Asked | None) -> State:
    if asked is None:
        return State.LAPSED
    with site().database.read() as connection:
        return claims.state_of(connection, asked.token, site().clock.now())

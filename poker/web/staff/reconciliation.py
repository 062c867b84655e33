"""Finishing a restore: the money that moved after the copy was taken."""

from collections import Counter
from typing import NamedTuple

from flask import abort, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection, select

from poker.operations.staff import reconciling
from poker.rules.money import Cents
from poker.services.accounts import second_factor
from poker.services.money import cash_requests, debts, statement
from poker.services.play_money import restoring as seasons
from poker.services.restore import movements, reapplying, restores
from poker.services.restore.movements import HOUSE_ID, Movement, State
from poker.services.staff.roles import Duty
from poker.store.models import UserRow
from poker.store.models.restores import MovementRow
from poker.table.seat import Person
from poker.text.refusal import Refusal
from poker.web.core.access import Area, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.money.statements import ID
from poker.web.staff.pages import done

blueprint = Area("reconciliation", Duty.SETTINGS, "/reconciliation")


class Forecast(NamedTuple):
    """Each is a balance less what is owed, so it can be below zero."""

    person: Person
    now: Cents
    after: Cents


@blueprint.get("")
@open_to(Duty.MONEY)
def page() -> str:
    with site().database.read() as connection:
        every = restores.every(connection)
        latest = max(every, default=None)
        is_current = (MovementRow.state == State.WAITING) | (MovementRow.restore_id == latest)
        listed = movements.listed(connection, is_current)
        waiting = [each for each in listed if each.state == State.WAITING]
        people = _people(connection, listed)
        return render_template(
            "staff/money/reconciliation.html",
            restore=every.get(latest or 0),
            gaps=restores.gaps(connection),
            waiting=waiting,
            others=[each for each in listed if each.state != State.WAITING],
            people=people,
            with_a_season=seasons.awaited(connection),
            forecasts=_forecasts(connection, waiting, people),
            locked=cash_requests.locked_by_a_restore(connection),
            deposits=restores.deposits_in_doubt(connection),
            locked_out=second_factor.locked_out(connection, site().cipher),
        )


@blueprint.get("/apply")
@blueprint.get(f"/<{ID}:movement_id>/<any(apply):action>")
def ask_to_apply(movement_id: int | None = None, action: str = "apply") -> str:
    with site().database.read() as connection:
        ids = reapplying.in_order(connection) if movement_id is None else [movement_id]
        is_open = MovementRow.state.in_((State.WAITING, State.LEFT_OUT))
        listed = [each for each in movements.listed(connection, is_open) if each.id in ids]
        forecasts = _forecasts(connection, listed, _people(connection, listed))
    return render_template(
        "staff/money/reconciliation_apply.html", is_all=movement_id is None, forecasts=forecasts
    )


@blueprint.post("/apply")
def apply_all() -> ResponseReturnValue:
    applied = reconciling.apply_all(site(), signed_in().person.id)
    with site().database.read() as connection:
        if movements.count_waiting(connection):
            return _done(_("What is still waiting needs your choice, one by one."))
    return _done(
        _("Everything is applied.") if applied else _("Nothing was waiting, so nothing moved.")
    )


@blueprint.post(f"/<{ID}:movement_id>/<any(apply, 'leave-out'):action>")
def decide(movement_id: int, action: str) -> ResponseReturnValue:
    by = signed_in().person.id
    try:
        if action == "apply":
            is_new = reconciling.apply(site(), by, movement_id)
            return _done(_("Applied.") if is_new else _("That was applied already."))
        reconciling.leave_out(site(), by, movement_id)
    except reapplying.NoSuchMovement:
        abort(404)
    return _done(_("Left out. You can still apply it below."))


@blueprint.errorhandler(Refusal)
def _refused(refusal: Refusal) -> ResponseReturnValue:
    return _done(say(refusal.message))


def _done(news: str) -> ResponseReturnValue:
    return done(news, url_for(".page"))


def _people(connection: Connection, listed: list[Movement]) -> dict[int, Person]:
    ids = {id for each in listed for id in (each.user_id, each.decided_by, *each.changes)}
    query = select(UserRow.id, UserRow.name).where(UserRow.id.in_(filter(None, ids)))
    return {id: Person(id, name) for id, name in connection.execute(query)}


def _forecasts(
    connection: Connection, waiting: list[Movement], people: dict[int, Person]
) -> list[Forecast]:
    changes: Counter[int] = Counter()
    for each in waiting:
        changes.update(each.changes)
    forecasts = []
    for id in changes.keys() - {HOUSE_ID}:
        now = statement.balance(connection, id) - debts.owed_by(connection, id)
        forecasts.append(Forecast(people[id], now, now + changes[id]))
    return sorted(forecasts, key=lambda each: (each.after >= 0, each.person.name.casefold()))

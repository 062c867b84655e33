"""The limits that a player sets, and breaks."""

from datetime import timedelta
from typing import NamedTuple

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations import protection
from poker.services.accounts import sign_ins
from poker.services.protection import limits, restrictions, usage
from poker.services.protection.limits import Kind
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import currency, signed_in, site
from poker.web.core.language import _, current_language, lazy_, say

blueprint = Area("limits", Who.GUESTS, "/account/limits")


class Length(NamedTuple):
    name: str
    lasts: timedelta | None


# By what the form sends, which is the same in every language.
TIME_AWAY = {
    restrictions.Kind.BREAK: {
        "24 hours": Length(lazy_("24 hours"), timedelta(hours=24)),
        "3 days": Length(lazy_("3 days"), timedelta(days=3)),
        "1 week": Length(lazy_("1 week"), timedelta(weeks=1)),
        "2 weeks": Length(lazy_("2 weeks"), timedelta(weeks=2)),
        "4 weeks": Length(lazy_("4 weeks"), timedelta(weeks=4)),
        "6 weeks": Length(lazy_("6 weeks"), timedelta(weeks=6)),
    },
    restrictions.Kind.SELF_EXCLUSION: {
        "6 months": Length(lazy_("6 months"), restrictions.SHORTEST_EXCLUSION),
        "1 year": Length(lazy_("1 year"), timedelta(days=366)),
        "5 years": Length(lazy_("5 years"), timedelta(days=1827)),
        "For good": Length(lazy_("For good"), None),
    },
}


@blueprint.get("")
def page() -> str:
    return _page()


@blueprint.post(f"/<any({', '.join(Kind)}):name>")
def change(name: str) -> ResponseReturnValue:
    kind, user_id, step = Kind(name), signed_in().person.id, request.form.get("step")
    try:
        if step == "confirm":
            protection.confirm_looser_limit(site(), user_id, kind)
            flash(_("The change is in force."))
        elif step == "keep":
            protection.keep_limit(site(), user_id, kind)
            flash(_("Your limit stays as it is."))
        else:
            value = None if step == "remove" else _read(kind, request.form.get("value", ""))
            is_timed = kind is Kind.SESSION and step != "sign-out"
            if is_timed and value and limits.FEWEST_MINUTES <= value <= (lasted := _lasted()):
                return render_template("protection/sign_out.html", minutes=value, lasted=lasted)
            if protection.set_limit(site(), user_id, kind, value):
                flash(_("That is in force from now."))
            else:
                flash(_("Your limit stays for now. Come back in 24 hours to confirm the change."))
    except Refusal as refusal:
        return _page({kind: say(refusal.message)}), 422
    return redirect(url_for(".page"), 303)


@blueprint.route(f"/<any({', '.join(TIME_AWAY)}):name>", methods=["GET", "POST"])
def time_away(name: str) -> ResponseReturnValue:
    """Shows what it will mean, and then does it."""
    kind, chosen = restrictions.Kind(name), request.values.get("length", "")
    if chosen not in TIME_AWAY[kind]:
        if request.method == "POST":
            abort(400, _("That form is damaged. Reload the page and try again."))
        return _page({kind: _("Choose how long.")}), 422
    user_id, length, now = signed_in().person.id, TIME_AWAY[kind][chosen].lasts, site().clock.now()
    if request.method != "POST":
        return render_template(
            "protection/confirm.html", kind=kind, ends_at=length and now + length
        )
    protection.take_break(site(), user_id, kind, length)
    return redirect(url_for(".page"), 303)


def _lasted() -> int:
    """The minutes of this session that count toward a limit."""
    now = site().clock.now()
    with site().database.read() as connection:
        began = sign_ins.session_began(connection, signed_in().person.id, now)
    return (now - (began or now)) // timedelta(minutes=1)


def _read(kind: Kind, typed: str) -> int:
    if not kind.is_minutes:
        return currency().parse(typed, current_language())
    if not (typed := typed.strip()).isdecimal() or len(typed) > 9:
        raise Refusal("not_minutes")
    return int(typed)


def _page(errors: dict[str, str] | None = None) -> str:
    user_id, now = signed_in().person.id, site().clock.now()
    with site().database.read() as connection:
        return render_template(
            "protection/limits.html",
            now=now,
            limits=limits.of(connection, user_id),
            used={kind: usage.usage(connection, user_id, kind, now) for kind in usage.WINDOWS},
            session_began=sign_ins.session_began(connection, user_id, now),
            away=restrictions.stopping_play(connection, user_id, now),
            time_away=TIME_AWAY,
            minute=timedelta(minutes=1),
            errors=errors or {},
        )

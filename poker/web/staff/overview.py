"""The site at a glance, and the switches for all of it."""

from typing import Any

from flask import abort, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.live.channels.channel import NOBODY
from poker.live.channels.table import Trouble
from poker.operations.staff import whole_site
from poker.services.messages import mail_log
from poker.services.restore import movements, restores
from poker.services.staff.figures import Figures, figures
from poker.services.staff.roles import Duty
from poker.services.tournaments import summaries
from poker.store.database import ReaderBusy
from poker.table.settings import State
from poker.tournament.state import Stage
from poker.web.core.access import Area, Who, has_duty, open_to
from poker.web.core.current import currency, signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, lazy_, say
from poker.web.staff import mail
from poker.web.staff.chart import chart
from poker.web.staff.pages import ago, done, line_field
from poker.web.staff.purpose import first_steps
from poker.web.staff.table_view import view_of

blueprint = Area("overview", Duty.SITE)
blueprint.add_app_template_filter(ago)
blueprint.register_blueprint(mail.blueprint)

BUSIEST_SHOWN = 6


class AnnouncementForm(TextForm):
    text = line_field(lazy_("Announcement"), lazy_("Type the announcement."))


@blueprint.get("")
@open_to(Who.STAFF)
def overview() -> str:
    return _page(AnnouncementForm())


@blueprint.get("/live")
@open_to(Who.STAFF)
def live() -> str:
    """The parts that the overview refreshes."""
    return render_template("staff/overview/update.html", **_state())


@blueprint.post("/announcement")
def announce() -> ResponseReturnValue:
    form = AnnouncementForm()
    if not form.validate():
        return _page(form), 422
    whole_site.announce(site(), signed_in().person.id, form.text.data or "")
    return _done(_("Announced at every table."))


@blueprint.post("/announcement/end")
def end_announcement() -> ResponseReturnValue:
    if (showing := site().settings.announcement) and request.form.get("was", showing) != showing:
        return done(_("A newer announcement is still showing."), url_for(".overview"))
    whole_site.announce(site(), signed_in().person.id, "")
    return _done(_("The announcement is down."))


@blueprint.post("/dealing")
def set_dealing() -> ResponseReturnValue:
    if (wish := request.form.get("dealing")) not in ("stop", "resume"):
        abort(400, _("Dealing can only stop or resume."))
    whole_site.set_dealing(site(), signed_in().person.id, wish == "resume")
    return _done(_("Hands in play will finish.") if wish == "stop" else _("Dealing has resumed."))


@blueprint.post("/open")
def open_site() -> ResponseReturnValue:
    try:
        whole_site.open_site(site(), signed_in().person.id)
    except whole_site.NotReconciled as refusal:
        return done(say(refusal.message), url_for("staff.reconciliation.page"))
    return _done(_("The site is open."))


@blueprint.post("/audit")
def run_audit() -> ResponseReturnValue:
    whole_site.run_audit(site(), signed_in().person.id)
    return done(_("The audit is running."), url_for(".overview", _anchor="audit"))


def _done(news: str) -> ResponseReturnValue:
    return done(news, url_for(".overview"))


def _page(form: AnnouncementForm) -> str:
    return render_template("staff/overview/page.html", form=form, **_state())


def _state() -> dict[str, Any]:
    found, every = _figures(), list(site().tables.values())
    runners = [each for each in every if not each.table.is_in_tournament]
    tournaments = list(site().tournaments.runners.values())
    in_use = [each for each in runners if each.table.settings.state is not State.CLOSED]
    in_use.sort(key=lambda each: -len(each.table.seats))
    shown = _parts_shown()
    return {
        "shown": shown,
        "open_tournaments": _open_tournaments() if "tournaments" in shown else [],
        "troubles": {each.tournament.id: each.trouble for each in tournaments},
        "figures": found,
        "first_steps": first_steps(),
        "own_proxy": site().reach.own_proxy,
        **_reconciliation(),
        "failed_mail": _failed_mail(),
        "chart": found and chart(found.days, currency()),
        "auditor": site().auditor,
        "online": len({viewer.person_id for viewer in site().online.viewers} - {NOBODY}),
        "seated": sum(len(each.table.seats) for each in every),
        "in_play": sum(each.table.running is not None for each in every),
        "tables_in_play": sum(each.table.running is not None for each in runners),
        "under_way": sum(each.tournament.is_under_way for each in tournaments),
        "registering": sum(each.tournament.stage is Stage.REGISTERING for each in tournaments),
        "troubled_tournaments": [
            (each.tournament.id, each.tournament.structure.name, each.trouble is Trouble.HALTED)
            for each in tournaments
            if each.trouble
        ]
        + [(id, label.name, True) for id, label in site().tournaments.unreadable.items()],
        "troubled": [view_of(each) for each in runners if each.trouble],
        "table_count": len(in_use),
        "busiest": [view_of(each) for each in in_use[:BUSIEST_SHOWN]],
    }


def _parts_shown() -> list[str]:
    """The macros of figures.html that this role has."""
    shown = ["alarms", "totals"]
    if has_duty(Duty.TABLES, Duty.CONDUCT):
        shown.append("tables")
    elif has_duty(Duty.TOURNAMENTS):
        shown.append("tournaments")
    if has_duty(Duty.MONEY):
        shown += ["rake", "rake_days", "money", "audit"]
    if has_duty(Duty.SITE):
        shown.append("dealing")
    return shown


def _open_tournaments() -> list[summaries.Summary]:
    with site().database.read() as connection:
        return summaries.all_open(connection)[:BUSIEST_SHOWN]


def _reconciliation() -> dict[str, Any]:
    with site().database.read() as connection:
        was_restored = bool(restores.every(connection))
        return {"was_restored": was_restored, "to_reconcile": movements.count_waiting(connection)}


def _failed_mail() -> mail_log.Entry | None:
    if not site().config.smtp_host:
        return None
    with site().database.read() as connection:
        return mail_log.standing_failure(connection)


def _figures() -> Figures | None:
    """While the reader is busy, the last that were read: the alarms must show regardless."""
    kept, now = current_app.extensions, site().clock.now()
    last: Figures | None = kept.get("figures")
    past = last.past if last else None
    try:
        found = site().database.read_long(lambda db: figures(db, now, past), signed_in().person.id)
    except ReaderBusy:
        return last
    kept["figures"] = found
    return found

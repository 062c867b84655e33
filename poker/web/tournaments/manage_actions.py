"""The pages that ask before a tournament is started or cancelled."""

from typing import NamedTuple

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from poker.live.channels.table import Trouble
from poker.live.channels.tournament_cards import start_of
from poker.operations.tournaments import directing
from poker.rules.money import Cents, Chips
from poker.services.tournaments import summaries
from poker.text.refusal import Refusal
from poker.tournament import ending
from poker.tournament.state import Stage, Tournament
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, lazy_, say
from poker.web.staff.pages import done, line_field


class CancelForm(TextForm):
    reason = line_field(lazy_("Reason"), longest=120)


class Payment(NamedTuple):
    name: str
    chips: Chips | None  # None unless they are still in
    amount: Cents


def ask_to_start(id: int, back: str) -> ResponseReturnValue:
    if (tournament := _find(id)).stage is not Stage.REGISTERING:
        return done(_("It is no longer waiting to start."), back)
    entrants = (entry.person for entry in tournament.entries.values())
    return render_template(
        "tournaments/start.html",
        tournament=tournament,
        starts_at=start_of(tournament),
        absent=[each.name for each in entrants if not site().online.viewers_of(each.id)],
        back=back,
    )


def ask_and_cancel(id: int, staff_id: int | None, back: str) -> ResponseReturnValue:
    form, refusal = CancelForm(), None
    if form.validate_on_submit() and not _find(id).is_over:
        if staff_id is not None and not form.reason.data:
            form.reason.errors = [_("Give a reason. The players will read it.")]
        else:
            because = (form.reason.data or "").rstrip(".")
            has_started = request.form.get("has_started") == "yes"
            cancel = directing.cancel_as_staff if staff_id else directing.cancel_as_host
            try:
                cancel(site(), signed_in().person.id, id, because, has_started)
                return done(_("The tournament is cancelled."), back)
            except Refusal as refused:
                refusal = say(refused.message)
    if (tournament := _find(id)).is_over:
        onward = done(_("This tournament is over."), back)
        # The open page asks for fresh figures, and must leave rather than lose them.
        return ("", 204, {"HX-Redirect": back}) if "HX-Request" in request.headers else onward
    with site().database.read() as connection:
        repeats = summaries.one(connection, id).repeats
    cancelled = ending.cancel(tournament, "", site().clock.seconds())  # only to look at
    shares = _shares(tournament, cancelled)
    page = render_template(
        "tournaments/cancel.html",
        tournament=tournament,
        payments=_payments(tournament, cancelled),
        to_share=sum(shares),
        least=min([sum(cancelled.prizes[len(shares) - 1 : len(shares)]), *shares]),
        house_gets=(tournament.house_money or 0) - (cancelled.house_money or 0),
        repeats=repeats,
        is_playing=tournament.stage is Stage.RUNNING and not _has_halted(id),
        needs_reason=staff_id is not None,
        form=form,
        refusal=refusal,
        back=back,
    )
    return page, 422 if form.is_submitted() else 200


def _payments(tournament: Tournament, cancelled: Tournament) -> list[Payment]:
    """Those still in come first, by their chips. Others can be owed a place or a bounty."""
    entries = tournament.entries
    if not tournament.is_under_way:
        return [Payment(entry.person.name, None, entry.cost) for entry in entries.values()]
    stacks = {seat.sitting: seat.stack for _, seat in tournament.seats}
    payments = (
        Payment(entry.person.name, stacks.get(key), entry.won - entries[key].won)
        for key, entry in cancelled.entries.items()
    )
    return sorted((x for x in payments if x.chips or x.amount), key=lambda x: -(x.chips or 0))


def _shares(tournament: Tournament, cancelled: Tournament) -> list[Cents]:
    """Of the prize pool, for those who would be still in."""
    keys = {seat.sitting for _, seat in tournament.seats if seat.stack} - tournament.to_disqualify
    return [cancelled.entries[key].prize - tournament.entries[key].prize for key in keys]


def _has_halted(id: int) -> bool:
    runner = site().tournaments.runners.get(id)
    return runner is not None and runner.trouble is Trouble.HALTED


def _find(id: int) -> Tournament:
    return site().tournaments.find(id) or abort(404)

"""Editing a tournament until it starts: staff edit the house's, and a host their game's."""

import hashlib

from flask import abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from poker.operations.tournaments import editing as operations
from poker.services.home_games import games
from poker.services.series import editing, game_nights, reading, sit_and_gos
from poker.services.staff.roles import Duty
from poker.services.tournaments import summaries
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.state import Stage, Tournament
from poker.tournament.structure import Fault
from poker.web.core.access import Area, Who, require
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.money.statements import ID
from poker.web.staff.pages import done
from poker.web.tournaments import edit_effects
from poker.web.tournaments.access import find_or_404
from poker.web.tournaments.edit_form import EditingForm
from poker.web.tournaments.form_outlook import outlook
from poker.web.tournaments.form_time import zones
from poker.web.tournaments.new import Venue, check_for_slip

blueprint = Area("editing", Who.GUESTS, "/tournaments")


@blueprint.route(f"/<{ID}:id>/edit", methods=["GET", "POST"])
def edit(id: int) -> ResponseReturnValue:
    tournament, person = find_or_404(id)
    venue, step = _venue_or_403(tournament), request.form.get("step")
    is_update = bool(step) and "HX-Request" in request.headers
    if tournament.stage is not Stage.REGISTERING:
        too_late = say(Message("too_late_to_edit"))
        return abort(409, too_late) if is_update else done(too_late, f"/tournaments/{id}")
    with site().database.read() as connection:
        series, day = reading.of_tournament(connection, id), reading.day_of(connection, id)
        repeats = summaries.one(connection, id).repeats
        usual = sit_and_gos.usual(connection, id)
    series = None if series is None or series.is_stopped else series
    form, refusal = EditingForm(tournament, series, day, repeats), None
    effects: list[Message] = []
    try:
        if form.is_submitted():
            form.follow_preset(over_changes=step == "refill")
            if form.validate() and not step:
                if form.structure.buy_in != tournament.structure.buy_in:
                    check_for_slip(form, venue)
                effects = _effects(tournament, form)
                if not effects or request.form.get("understood") == _mark(effects):
                    operations.edit(site(), person.id, tournament, form.wanted)
                    for news in (Message("changes_are_saved"), *form.adjustments):
                        flash(say(news))
                    return redirect(f"/tournaments/{id}", 303)
    except Fault as fault:
        form.place(fault)
    except Refusal as refused:
        refusal = refused
    found = None if form.errors else outlook(form.structure)
    if is_update:
        return render_template("tournaments/new_update.html", form=form, outlook=found, step=step)
    page = render_template(
        "tournaments/edit.html",
        tournament=tournament,
        series=series,
        differs=(series.structure if series else usual) not in (None, tournament.structure),
        effects=[] if refusal or form.errors else effects,
        understood=_mark(effects),
        form=form,
        venue=venue,
        zones=zones(),
        outlook=found,
        refusal=refusal,
    )
    return page, 422 if form.errors else 409 if refusal else 200


def _venue_or_403(tournament: Tournament) -> Venue:
    me = signed_in()
    if tournament.game_id is None:
        require(Duty.TOURNAMENTS)
        if tournament.structure.has_house_money:
            require(Duty.MONEY)
        return Venue(False)
    with site().database.read() as connection:
        if not game_nights.may_run(connection, tournament, me.person.id):
            abort(403, _("Only the host can do that."))
        return Venue(True, games.find(connection, tournament.game_id))


def _effects(tournament: Tournament, form: EditingForm) -> list[Message]:
    wanted, now = form.wanted, site().clock.now()
    with site().database.read() as connection:
        editing.check(connection, tournament, wanted, signed_in().person.id, now)
        followers = editing.followers(connection, tournament.id, wanted, now)
    return [
        *edit_effects.on_entrants(tournament, wanted),
        *map(edit_effects.on_follower, followers),
    ]


def _mark(effects: list[Message]) -> str:
    """So that a yes to one change is not taken for a yes to another."""
    return hashlib.blake2s(repr(effects).encode(), digest_size=8).hexdigest()

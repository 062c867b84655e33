"""Creating a tournament: the house's, or a private one, with a game made for it if need be."""

from dataclasses import replace
from typing import Any, NamedTuple

from flask import abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from poker.operations.tournaments.creating import create_for_the_house, create_private
from poker.rules.games import USUAL_SEATS
from poker.rules.units import Unit
from poker.services.home_games import games
from poker.services.home_games.games import Game
from poker.services.staff.roles import Duty
from poker.services.tournaments import creating, summaries
from poker.services.tournaments.creating import Plan
from poker.table.settings import LONGEST_NAME
from poker.table.state import Table
from poker.text.refusal import Refusal
from poker.tournament.presets import PRESETS
from poker.tournament.state import Tournament
from poker.tournament.structure import USUAL_TIMING, Fault
from poker.web.core.access import Area, NeedsAccount, Who, has_duty
from poker.web.core.current import currency, signed_in, site
from poker.web.core.language import _, say
from poker.web.guests.access import member_or_404
from poker.web.staff.pages import number_in_address
from poker.web.tables import decimal_slips
from poker.web.tournaments.access import find_or_404
from poker.web.tournaments.form import TournamentForm
from poker.web.tournaments.form_outlook import outlook
from poker.web.tournaments.form_time import zones

blueprint = Area("new", Who.GUESTS)

USUAL_PRESET = "regular"
USUAL_BUY_IN = 10_00
# The most entrants that the page offers for a set time, where there is no table to fill.
HOUSE_FIELD, PRIVATE_FIELD = 100, 3 * USUAL_SEATS


class Venue(NamedTuple):
    is_private: bool
    game: Game | None = None  # for a private one, None to make one

    @property
    def unit(self) -> Unit:
        return self.game.currency if self.game else currency()


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    copied = number_in_address("copy")
    model = None if copied is None else find_or_404(copied)[0]
    venue = _venue(model)
    form = _copy_of(model, venue) if model else _usual(venue)
    step, refusal = request.form.get("step"), None
    try:
        if not form.is_submitted():
            _check_may_host(venue)
            field = None if model else PRIVATE_FIELD if venue.is_private else HOUSE_FIELD
            return _page(form, venue, outlook=outlook(form.structure), timed_field=field)
        form.follow_preset(over_changes=step == "refill")
        if form.validate() and not step:
            check_for_slip(form, venue)
            anchor = "#invite-friends" if venue.is_private else ""
            return redirect(f"/tournaments/{_create(form, venue)}{anchor}", 303)
    except Fault as fault:
        form.place(fault)
    except Refusal as refused:
        refusal = refused
    found = None if form.errors else outlook(form.structure)
    if step and "HX-Request" in request.headers:
        return render_template("tournaments/new_update.html", form=form, outlook=found, step=step)
    status = 422 if form.errors else 409 if refusal else 200
    return _page(form, venue, outlook=found, refusal=refusal), status


def check_for_slip(form: TournamentForm, venue: Venue) -> None:
    if venue.is_private:
        decimal_slips.check_entry(form.unit.amount(form.structure.buy_in), _cash_table(venue))


def _cash_table(venue: Venue) -> Table | None:
    runner = site().tables.get(venue.game.id) if venue.game else None
    return runner.table if runner else None


def _page(form: TournamentForm, venue: Venue, **context: Any) -> str:
    return render_template("tournaments/new.html", form=form, venue=venue, zones=zones(), **context)


def _venue(model: Tournament | None) -> Venue:
    """A copy goes where its model was, if this person may put one there."""
    asked, me = request.args.get("game"), signed_in()
    if game_id := asked or (model and model.game_id):
        member_or_404(game_id)
        with site().database.read() as connection:
            game = games.find(connection, game_id) or abort(404)
        may_reopen = game.may_be_reopened_by(me.person.id) and not me.is_guest
        if may_reopen or (game.is_open and game.is_hosted_by(me.person.id)):
            return Venue(True, game)
        if asked:
            abort(403, _("Only the game's host can add a tournament to it."))
    if me.is_guest:
        raise NeedsAccount(_("This page is for players with an account."))
    return Venue(bool(game_id) or "private" in request.args or not has_duty(Duty.TOURNAMENTS))


def _usual(venue: Venue) -> TournamentForm:
    model = replace(
        PRESETS[USUAL_PRESET], buy_in=USUAL_BUY_IN, most_entrants=USUAL_SEATS, currency=venue.unit
    )
    if venue.is_private:
        name = _("%(name)s’s tournament", name=signed_in().person.name)
        timing = replace(USUAL_TIMING, decision=30)
        model = replace(
            model, name=name if len(name) <= LONGEST_NAME else _("Tournament"), timing=timing
        )
    else:
        model = replace(model, name=_("House Tournament"), fee=1_00)
    return TournamentForm(model, USUAL_PRESET, venue.is_private)


def _copy_of(model: Tournament, venue: Venue) -> TournamentForm:
    with site().database.read() as connection:
        repeats = summaries.one(connection, model.id).repeats
    start = "full" if model.starts_at is None else "time"
    structure = replace(model.structure, currency=venue.unit)
    if model.structure.currency.is_chips != venue.unit.is_chips:
        structure = replace(
            structure,
            buy_in=USUAL_BUY_IN,
            bounty=structure.bounty * USUAL_BUY_IN // (structure.buy_in or 1),
            rebuy_price=USUAL_BUY_IN if structure.rebuys else 0,
            add_on_price=USUAL_BUY_IN if structure.add_on_chips else 0,
        )
    return TournamentForm(structure, "", venue.is_private, start=start, repeats=repeats)


def _check_may_host(venue: Venue) -> None:
    if venue.is_private:
        with site().database.read() as connection:
            creating.check_may_host(
                connection, signed_in().person.id, venue.game, site().clock.now()
            )


def _create(form: TournamentForm, venue: Venue) -> int:
    person = signed_in().person
    plan = Plan(f"{person.id}-{form.key}", form.structure, form.start_time, form.opens_again)
    plan = plan._replace(is_settled=form.money.data == "settled", series=form.series)
    if venue.is_private:
        made = create_private(site(), person, plan, venue.game)
    else:
        made = create_for_the_house(site(), person.id, plan)
    if made.is_repeat:
        flash(_("That form had been sent already, and made this tournament."))
    else:
        for news in form.adjustments:
            flash(say(news))
    return made.id

"""Your games, a new one, and another night of an old one."""

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from poker.home_game.tables import first_table_of
from poker.operations import home_games
from poker.services.home_games import games, payments
from poker.services.tournaments import summaries
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import currency, signed_in, site
from poker.web.core.language import current_language, say
from poker.web.guests.access import member_or_404, way_to_table
from poker.web.home_games.form import NewGameForm
from poker.web.tables import decimal_slips

blueprint = Area("opening", Who.PLAYERS)
blueprint.add_app_template_global(way_to_table)


@blueprint.get("")
@open_to(Who.GUESTS)
def listing() -> str:
    with site().database.read() as connection:
        own = games.of_member(connection, signed_in().person.id)
        left = games.left_by(connection, signed_in().person.id)
        unpaid = payments.unpaid_of(connection, signed_in().person.id)
        open_ones = {game.id: summaries.to_join(connection, game.id) for game in own}
    return render_template(
        "home_games/list.html",
        games=own,
        left=left,
        unpaid=unpaid,
        running={game.id: site().home_games.find(game.id) for game in own},
        tournaments=open_ones,
        address=site().address,
    )


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    host = signed_in().person
    form = NewGameForm(first_table_of(host, currency(), current_language()))
    try:
        if form.validate_on_submit():
            if form.is_settled:
                big_blind = form.unit.amount(form.settings.stakes.big_blind)
                decimal_slips.check_new_blind(big_blind, form.big_blind.data or "")
            id = home_games.create(
                site(),
                host,
                form.key,
                form.settings,
                needs_approval=form.needs_approval.data,
                is_settled=form.is_settled,
            )
            return redirect(url_for("tables.table", table_id=id, _anchor="invite"), 303)
        with site().database.read() as connection:
            games.check_may_open(connection, host.id, site().clock.now())
    except decimal_slips.Slip as slip:
        return render_template("home_games/new.html", form=form, slip=slip), 409
    except Refusal as refusal:
        return render_template("home_games/new.html", refusal=refusal), 409
    return render_template("home_games/new.html", form=form), 422 if form.errors else 200


@blueprint.post("/<game_id>/reopen")
def reopen(game_id: str) -> ResponseReturnValue:
    person = member_or_404(game_id)
    try:
        home_games.reopen(site(), game_id, person.id)
    except Refusal as refusal:
        flash(say(refusal.message))
        return redirect(url_for("games.book.latest", game_id=game_id), 303)
    return redirect(url_for("tables.table", table_id=game_id, _anchor="invite"), 303)

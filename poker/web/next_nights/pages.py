"""The next night's card, its answers and its calendar file, and the host's two forms."""

from flask import Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations import next_nights
from poker.services import calendar_file
from poker.services.home_games import games
from poker.services.home_games.games import Game
from poker.services.next_nights import planning, plans
from poker.services.next_nights.answers import Answer
from poker.services.next_nights.plans import Plan, State
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import current_language, say
from poker.web.guests.access import member_or_404
from poker.web.next_nights.form import NextNightForm
from poker.web.next_nights.view import NextNight, next_night_in
from poker.web.tournaments import form_time

blueprint = Area("next_night", Who.GUESTS, "/games/<game_id>")


@blueprint.app_template_global()
def next_nights_of(*own: Game) -> list[NextNight]:
    """The soonest first."""
    with site().database.read() as connection:
        found = [night for game in own if (night := next_night_in(connection, game))]
    return sorted(found, key=lambda night: night.plan.starts_at)


@blueprint.get("/next-night/card")
def card(game_id: str) -> str:
    """An open page asks for it now and then, to see the others' answers."""
    nights = next_nights_of(_game(game_id))
    is_listed = request.args.get("from") == "games"
    return render_template("next_nights/cards.html", nights=nights, is_listed=is_listed)


@blueprint.post("/next-night/answer")
def answer(game_id: str) -> ResponseReturnValue:
    person, said = member_or_404(game_id), request.form.get("answer", type=Answer) or abort(400)
    try:
        next_nights.answer(site(), game_id, person.id, said, request.form.get("seen", ""))
    except Refusal as refusal:
        flash(say(refusal.message))
    is_listed = request.args.get("from") == "games"
    return redirect(url_for("games.opening.listing") if is_listed else _page_of(game_id), 303)


@blueprint.get("/next-night.ics")
def calendar(game_id: str) -> Response:
    game, plan = _game(game_id), _latest(game_id) or abort(404)
    link = site().address + _page_of(game_id)
    about = Message("next_night_in_calendar", site=site().settings.name, link=link)
    event = calendar_file.Event(
        *(plan.uid, plan.revision, plan.changed_at, game.name, about, link),
        *(plan.when, plans.LASTS),
        is_cancelled=plan.state is State.CALLED_OFF,
    )
    headers = {"Content-Disposition": f"attachment; filename=poker-{plan.when.first_day}.ics"}
    written = calendar_file.write(event, current_language())
    return Response(written, headers=headers, mimetype="text/calendar")


@blueprint.route("/next-night", methods=["GET", "POST"])
def set_date(game_id: str) -> ResponseReturnValue:
    game, last, now = _run_game(game_id), _latest(game_id), site().clock.now()
    plan = last if last and last.state is State.PLANNED else None
    offered = plan.when if plan else planning.suggestion(game, last, form_time.own_zone(), now)
    seen, refusal = plan.edition if plan else "", None
    if (form := NextNightForm(offered, seen, now)).validate_on_submit():
        try:
            by = signed_in().person.id
            next_nights.set_date(site(), game_id, by, form.when(), form.seen.data or "")
            return redirect(_page_of(game_id), 303)
        except Refusal as error:
            refusal, form.seen.data = error, seen
    context = {"game": game, "plan": plan, "form": form, "refusal": refusal}
    page = render_template("next_nights/form.html", zones=form_time.zones(), **context)
    return page, 409 if refusal else 422 if form.errors else 200


@blueprint.route("/next-night/call-off", methods=["GET", "POST"])
def call_off(game_id: str) -> ResponseReturnValue:
    game, plan, refusal = _run_game(game_id), _latest(game_id), None
    if not (plan and plan.state is State.PLANNED):
        return redirect(_page_of(game_id), 303)
    if request.method == "POST":
        try:
            by = signed_in().person.id
            next_nights.call_off(site(), game_id, by, request.form.get("seen", ""))
            flash(say(Message("next_night_is_called_off")))
            return redirect(_page_of(game_id), 303)
        except Refusal as error:
            refusal = error
    page = render_template("next_nights/call_off.html", game=game, plan=plan, refusal=refusal)
    return page, 409 if refusal else 200


def _game(game_id: str) -> Game:
    member_or_404(game_id)
    with site().database.read() as connection:
        return games.find(connection, game_id) or abort(404)


def _run_game(game_id: str) -> Game:
    if not (game := _game(game_id)).is_run_by(signed_in().person.id):
        abort(403, say(Message("host_only")))
    return game


def _latest(game_id: str) -> Plan | None:
    with site().database.read() as connection:
        return plans.latest(connection, game_id)


def _page_of(game_id: str) -> str:
    return url_for("games.book.latest", game_id=game_id)

"""Rebuys, the add-on and deals. Each answers into the page's dialog, and with nothing when done."""

from collections.abc import Sequence

from flask import render_template, request
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectChoice

from poker.operations.tournaments import playing
from poker.rules.money import Cents
from poker.table.seat import Seat
from poker.text.refusal import Refusal
from poker.tournament import rebuys
from poker.tournament.deals import bargaining
from poker.tournament.deals.talks import Method
from poker.tournament.state import Tournament
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import current_language, lazy_, say
from poker.web.core.numbers_form import NumbersForm, typed_field
from poker.web.money.statements import ID
from poker.web.tournaments.access import find_or_404

blueprint = Area("offers", Who.GUESTS, f"/<{ID}:id>")

DONE = ""  # which closes the dialog
_METHODS = {
    Method.ICM: lazy_("By ICM"),
    Method.CHIPS: lazy_("By chips"),
    Method.TYPED: lazy_("As typed"),
}


class TermsForm(NumbersForm):
    method = RadioField(
        lazy_("How to share it"),
        choices=[SelectChoice(each.value, name) for each, name in _METHODS.items()],
    )
    set_aside = typed_field(lazy_("Set aside for the winner"))

    @property
    def shares(self) -> list[object]:
        return [field for field in self if field.name.startswith("share_")]


@blueprint.errorhandler(Refusal)
def _refuse(refusal: Refusal) -> ResponseReturnValue:
    return render_template("dialog.html", message=say(refusal.message)), 409


@blueprint.route("/rebuy", methods=["GET", "POST"])
def rebuy(id: int) -> str:
    tournament, person = find_or_404(id)
    if request.method == "POST":
        playing.rebuy(site(), id, person.id, request.form.get("number", 0, type=int))
        return DONE
    if why_not := rebuys.why_no_rebuy(tournament, tournament.own_seat(person.id)[1]):
        raise Refusal(why_not)
    return render_template(
        "tournaments/playing/rebuy.html",
        structure=tournament.structure,
        is_private=tournament.game_id is not None,
        number=rebuys.made_by(tournament, person.id) + 1,
    )


@blueprint.post("/rebuy/decline")
def decline(id: int) -> str:
    playing.decline_rebuy(site(), id, _asker(id), request.form.get("number", 0, type=int))
    return DONE


@blueprint.post("/add-on")
def add_on(id: int) -> str:
    playing.add_on(site(), id, _asker(id))
    return DONE


@blueprint.route("/deal", methods=["GET", "POST"])
def ask_for_deal(id: int) -> str:
    tournament, person = find_or_404(id)
    if request.method == "POST":
        playing.ask_for_deal(site(), id, person.id)
        return DONE
    bargaining.check_may_ask(tournament, person.id)
    total, currency = sum(tournament.open_prizes), tournament.structure.currency
    return render_template("tournaments/playing/ask_for_deal.html", total=total, currency=currency)


@blueprint.post("/deal/agree")
def agree(id: int) -> str:
    playing.answer_deal(site(), id, _asker(id), request.form.get("proposal", ""))
    return DONE


@blueprint.post("/deal/refuse")
def play_on(id: int) -> str:
    playing.answer_deal(site(), id, _asker(id), None)
    return DONE


@blueprint.route("/deal/terms", methods=["GET", "POST"])
def propose(id: int) -> ResponseReturnValue:
    tournament, person = find_or_404(id)
    tournament.own_seat(person.id)
    if tournament.talks is None or (proposal := tournament.talks.proposal) is None:
        raise Refusal("no_talks")
    seats, total, refusal = bargaining.in_seat_order(tournament), sum(tournament.open_prizes), None
    form = _terms_form(tournament, seats)
    if not form.is_submitted():
        form.method.data = proposal.method.value
        form.set_aside.data = (
            form.unit.typed(proposal.set_aside, current_language()) if proposal.set_aside else ""
        )
        for seat in seats:
            form[f"share_{seat.person.id}"].data = form.unit.typed(
                proposal.shares[seat.sitting], current_language()
            )
    elif form.validate():
        terms = _read_terms(form, seats, total)
        try:
            if not form.errors:
                playing.propose_deal(site(), id, person.id, terms)
                return DONE
        except Refusal as refused:
            refusal = refused.message
    page = render_template(
        "tournaments/playing/deal_terms.html",
        form=form,
        refusal=refusal,
        total=total,
        seats=seats,
        by_icm=bargaining.figures(tournament, Method.ICM),
        by_chips=bargaining.figures(tournament, Method.CHIPS),
    )
    return page, 422 if form.is_submitted() else 200


def _terms_form(tournament: Tournament, seats: Sequence[Seat]) -> TermsForm:
    shares = {f"share_{seat.person.id}": typed_field(seat.person.name) for seat in seats}
    form: TermsForm = type("TermsForm", (TermsForm,), shares)()
    form.unit = tournament.structure.currency
    return form


def _read_terms(form: TermsForm, seats: Sequence[Seat], total: Cents) -> playing.Terms:
    method, set_aside = Method(form.method.data), form.read_amount("set_aside", 0, total, 0)
    ids = [seat.person.id for seat in seats] if method is Method.TYPED else []
    typed = {id: form.read_amount(f"share_{id}", 0, total) for id in ids}
    return playing.Terms(method, set_aside, typed)


def _asker(id: int) -> int:
    return find_or_404(id)[1].id

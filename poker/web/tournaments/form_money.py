"""The part of a tournament's form for guarantees, bounties, rebuys and the add-on."""

from functools import partial
from typing import Any

from flask import request
from wtforms import BooleanField

from poker.rules.money import Cents
from poker.rules.units import parse_chips
from poker.table.settings import LARGEST_BUY_IN
from poker.text.amount import Amount
from poker.text.message import Message, sentences
from poker.tournament.structure import LARGEST_GUARANTEE, MOST_LEVELS, MOST_REBUYS, Structure
from poker.web.core.language import current_language, lazy_
from poker.web.core.numbers_form import NumbersForm, typed_field
from poker.web.tables.decimal_slips import FAR_BEYOND

USUAL_REBUY_LEVELS = 4
_USUAL_PRICE = 10_00  # to compare with, where there is no buy-in
_BUYS = {"rebuy_price": "rebuys", "add_on_price": "add_on_chips"}


class MoneyForm(NumbersForm):
    guarantee = typed_field(lazy_("Guaranteed pool"))
    added = typed_field(lazy_("Added money"))
    bounty = typed_field(lazy_("Bounty"))
    is_progressive = BooleanField(lazy_("Progressive"))
    rebuys = typed_field(lazy_("Rebuys each"))
    rebuy_price = typed_field(lazy_("Price of a rebuy"))
    add_on_chips = typed_field(lazy_("Add-on chips"))
    add_on_price = typed_field(lazy_("Price of the add-on"))
    rebuy_levels = typed_field(lazy_("Levels of rebuys"))
    _is_private: bool
    _model: Structure
    slips: dict[str, Amount]  # by field, the prices that need a box ticked

    @property
    def is_freeroll(self) -> bool:
        return not self._is_private and self.numbers.get("buy_in") == 0

    def is_meant(self, name: str) -> bool:
        """The box's value is the very amount, so it does not answer for one typed later."""
        return request.form.get(f"meant_{name}") == str(self.slips[name].value)

    def read_money(self, buy_in: Cents, late_levels: int, level_count: int) -> dict[str, Any]:
        values: dict[str, Any] = {
            name: 0 if self._is_private else self.read_amount(name, 0, LARGEST_GUARANTEE, 0)
            for name in ("guarantee", "added")
        }
        values |= {
            "bounty": self.read_amount("bounty", 0, LARGEST_BUY_IN, 0),
            "is_progressive": self.is_progressive.data,
            "rebuys": self.read_whole("rebuys", 0, MOST_REBUYS, 0),
            "add_on_chips": self.read("add_on_chips", lambda typed: parse_chips(typed or "0")),
        }
        has_period = values["rebuys"] or values["add_on_chips"]
        period = (late_levels or min(USUAL_REBUY_LEVELS, level_count)) if has_period else 0
        values["rebuy_levels"] = self.read_whole("rebuy_levels", 0, MOST_LEVELS, period)
        self.slips = {}
        for name, what in _BUYS.items():
            values[name] = self._read_price(name, values[what], buy_in)
        return values

    def _read_price(self, name: str, on_sale: int, buy_in: Cents) -> Cents:
        what = _BUYS[name]
        price = self.read_amount(name, 0, LARGEST_BUY_IN, buy_in if on_sale else 0)
        is_as_stored = price == getattr(self._model, name)
        if price and not on_sale:
            if not (self[what].errors or (is_as_stored and not getattr(self._model, what))):
                self[what].errors = [
                    Message("price_needs_rebuys")
                    if what == "rebuys"
                    else Message("price_needs_add_on")
                ]
        elif price > FAR_BEYOND * (buy_in or _USUAL_PRICE) and not is_as_stored:
            self._ask_about(name, self.unit.amount(price))
        return price

    def _ask_about(self, name: str, price: Amount) -> None:
        """Such as 2000 typed for 20.00. Not while it is being typed, when no box can appear."""
        self.slips[name] = price
        if self.is_meant(name) or request.form.get("step"):
            return
        question = Message("slip_meant")
        if price.symbol and not price.value % 100:  # chips have no decimal point to forget
            instead = price._replace(value=price.value // 100)
            question = Message("slip_meant_instead", amount=instead)
        self[name].errors = [sentences(Message("slip_price", price=price), question)]


def money_as_typed(structure: Structure) -> dict[str, Any]:
    typed = partial(structure.currency.typed, language=current_language())
    amounts = {name: getattr(structure, name) for name in ("guarantee", "added", "bounty")}
    values: dict[str, Any] = {name: typed(each) if each else "" for name, each in amounts.items()}
    for name, what in _BUYS.items():
        if_empty = structure.buy_in if getattr(structure, what) else 0
        values[name] = "" if (price := getattr(structure, name)) == if_empty else typed(price)
    return values | {
        "is_progressive": structure.is_progressive,
        "rebuys": str(structure.rebuys or ""),
        "rebuy_levels": str(structure.rebuy_levels or ""),
        "add_on_chips": current_language().number(structure.add_on_chips)
        if structure.add_on_chips
        else "",
    }

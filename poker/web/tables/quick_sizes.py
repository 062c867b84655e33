"""The form for a player's own quick bet sizes."""

from collections.abc import Iterable

from flask import render_template, request
from flask.typing import ResponseReturnValue

from poker.operations import accounts
from poker.rules.numbers import typed_number
from poker.services.accounts import quick_sizes
from poker.services.accounts.preferences import USUAL, Preferences
from poker.text.refusal import Refusal
from poker.web.accounts.account import own_preferences
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import current_language

blueprint = Area("quick_sizes", Who.GUESTS)
blueprint.add_app_template_global(quick_sizes.of, "quick_sizes")

_LONGEST_TYPED = 20


@blueprint.app_template_global()
def typed_sizes(preferences: Preferences) -> dict[str, list[str]]:
    chosen = quick_sizes.of(preferences)
    return {
        name: _boxes(typed_number(size, current_language()) for size in sizes)
        for name, sizes in chosen.items()
    }


@blueprint.post("/account/quick-sizes")
def save() -> ResponseReturnValue:
    """All three rows, or none of them."""
    typed = {name: _boxes(request.form.getlist(name)) for name in quick_sizes.BOUNDS}
    if "reset" in request.form:
        typed = typed_sizes(USUAL)
    sizes, errors = {}, {}
    for name, texts in typed.items():
        try:
            sizes[name] = quick_sizes.read(name, texts)
        except Refusal as refusal:
            errors[name] = refusal.message
    if not errors:
        accounts.save_preferences(site(), signed_in().person.id, sizes)
    preferences = own_preferences()
    return render_template(
        "tables/quick_sizes.html",
        preferences=preferences,
        typed=typed if errors else typed_sizes(preferences),
        errors=errors,
        is_saved=not errors,
    ), 422 if errors else 200


def _boxes(texts: Iterable[str]) -> list[str]:
    filled = [text[:_LONGEST_TYPED] for text in texts]
    return [*filled, *[""] * quick_sizes.MOST_SIZES][: quick_sizes.MOST_SIZES]

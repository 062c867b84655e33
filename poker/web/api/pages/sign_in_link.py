"""The page that a sign-in link opens. Only a POST uses the link up, so a preview cannot."""

from flask import redirect
from flask.typing import ResponseReturnValue
from flask_login import current_user

from poker.operations import api
from poker.services.accounts import age, second_factor, sign_ins
from poker.services.accounts.links import Purpose
from poker.services.hands import masks
from poker.web.accounts.entry import device, enter, next_page
from poker.web.accounts.forms import CodeForm, form_page, refusals_on
from poker.web.accounts.recovery import open_link
from poker.web.core import throttle
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.forms import adult_field

blueprint = Area("sign_in_link", Who.DOOR)


class EnterForm(CodeForm):
    adult = adult_field()


@blueprint.route("/enter/<token>", methods=["GET", "POST"])
def arrive(token: str) -> ResponseReturnValue:
    link, form = open_link(Purpose.SIGN_IN, token), EnterForm()
    if current_user.is_authenticated and signed_in().person.id == link.user_id:
        return redirect(next_page(), 303)
    with site().database.read() as connection:
        if not second_factor.is_on(connection, link.user_id):
            del form.code
        if age.is_confirmed(connection, link.user_id):
            del form.adult
        is_elsewhere = bool(sign_ins.live_ids(connection, [link.user_id], site().clock.now()))
        will_mask = masks.would_cover_any(connection, link.user_id)
    if form.validate_on_submit():
        code = form.data.get("code", "")
        counts = throttle.codes(link.user_id, code, Purpose.CODE) if code else []
        with refusals_on(form), throttle.guessing(*counts):
            return enter(api.sign_in_by_link(site(), token, code, "adult" in form, device()))
    return form_page(
        "api/enter.html", form, name=link.name, is_elsewhere=is_elsewhere, will_mask=will_mask
    )

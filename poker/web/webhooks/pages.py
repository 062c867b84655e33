"""Adding a webhook, and following what it was sent."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from flask import abort, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectChoice, StringField
from wtforms.validators import DataRequired, ValidationError

from poker.operations.staff import webhooks
from poker.services.staff.roles import Duty
from poker.services.webhooks import deliveries, hooks
from poker.services.webhooks.hooks import Style, Webhook
from poker.services.webhooks.news import SUBSCRIBABLE, Topic
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.accounts.forms import form_page, refusals_on
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, ticks_field, trimmed
from poker.web.core.language import lazy_, say
from poker.web.money.statements import ID
from poker.web.staff.account_recovery import OnceForm
from poker.web.staff.pages import A_PAGE_AND_ONE, Page, ask_then, done, number_in_address, paged

blueprint = Area("webhooks", Duty.SETTINGS, "/staff/webhooks")

TOPICS = {topic: Message(f"webhook_topic.{topic.name.lower()}") for topic in Topic}
STYLES = {style: Message(f"webhook_style.{style}") for style in Style}
# What any member could see in the lobby. The rest is the operator's to choose.
PUBLIC = (
    Topic.TABLE_STARTED,
    Topic.TOURNAMENT_STARTED,
    Topic.TOURNAMENT_FINISHED,
    Topic.TOURNAMENT_CANCELLED,
)
_BEGINNINGS = {"https://discord.com/": Style.DISCORD, "https://hooks.slack.com/": Style.SLACK}


class TopicsForm(TextForm):
    topics = ticks_field(
        lazy_("What to send"), {topic: TOPICS[topic] for topic in SUBSCRIBABLE}, PUBLIC
    )

    @property
    def chosen(self) -> list[Topic]:
        return list(map(Topic, self.topics.data or ()))


class WebhookForm(OnceForm, TopicsForm):
    style = RadioField(
        lazy_("Send to"),
        choices=lambda: [SelectChoice(x.value, say(text)) for x, text in STYLES.items()],
        default=Style.DISCORD.value,
    )
    url = StringField(lazy_("Address"), [DataRequired(lazy_("Paste the address."))], [trimmed])

    def validate_url(self, field: StringField) -> None:
        for beginning, style in _BEGINNINGS.items():
            if (field.data or "").startswith(beginning) and self.style.data != style:
                raise ValidationError(say(Message("webhook_other_style", style=STYLES[style])))


@blueprint.context_processor
def _names() -> dict[str, Any]:
    return {"topic_names": TOPICS, "style_names": STYLES, "now": site().clock.now()}


@blueprint.route("", methods=["GET", "POST"])
def listing() -> ResponseReturnValue:
    form = WebhookForm()
    if form.validate_on_submit():
        with refusals_on(form):
            secret = hooks.secret_of(form.token("webhook").encode())
            by, url, style = signed_in().person.id, form.url.data or "", Style(form.style.data)
            id = webhooks.add(site(), by, url, style, form.chosen, secret)
            return _done(id, Message("webhook_added"))
    form.renew()
    with site().database.read() as connection:
        every = [(x, deliveries.latest(connection, x.id, None, 1)) for x in hooks.every(connection)]
    return form_page("webhooks/list.html", form, webhooks=every)


@blueprint.route(f"/<{ID}:id>", methods=["GET", "POST"])
def webhook(id: int) -> ResponseReturnValue:
    found = _webhook(id)
    form = TopicsForm(SimpleNamespace(topics=found.topics))
    if form.validate_on_submit():
        with refusals_on(form):
            webhooks.set_topics(site(), signed_in().person.id, id, form.chosen)
            return _done(id, Message("webhook_saved"))
    return form_page("webhooks/webhook.html", form, webhook=found, page=_deliveries(id))


@blueprint.get(f"/<{ID}:id>/live")
def live(id: int) -> str:
    return render_template("webhooks/deliveries.html", webhook=_webhook(id), page=_deliveries(id))


@blueprint.post(f"/<{ID}:id>/<any(test, on, off):action>")
def order(id: int, action: str) -> ResponseReturnValue:
    if action == "test":
        return _try(
            id, lambda by: webhooks.send_test(site(), by, id), Message("delivery_on_its_way")
        )
    news = Message("webhook_turned_on") if action == "on" else Message("webhook_turned_off")
    return _try(id, lambda by: webhooks.switch(site(), by, id, action == "on"), news)


@blueprint.post(f"/<{ID}:id>/deliveries/<{ID}:delivery_id>")
def send_again(id: int, delivery_id: int) -> ResponseReturnValue:
    news = Message("delivery_on_its_way")
    return _try(id, lambda by: webhooks.send_again(site(), by, id, delivery_id), news)


@blueprint.route(f"/<{ID}:id>/remove", methods=["GET", "POST"])
def remove(id: int) -> ResponseReturnValue:
    def action() -> ResponseReturnValue:
        webhooks.remove(site(), signed_in().person.id, id)
        return done(say(Message("webhook_removed")), url_for(".listing"))

    return ask_then(action, TextForm(), "webhooks/remove.html", webhook=_webhook(id))


def _webhook(id: int) -> Webhook:
    with site().database.read() as connection:
        return hooks.find(connection, id) or abort(404)


def _deliveries(id: int) -> Page[deliveries.Delivery]:
    with site().database.read() as connection:
        found = deliveries.latest(connection, id, number_in_address("before"), A_PAGE_AND_ONE)
    return paged(found, "before", lambda each: each.id)


def _try(id: int, operation: Callable[[int], None], news: Message) -> ResponseReturnValue:
    _webhook(id)
    try:
        operation(signed_in().person.id)
    except Refusal as refusal:
        news = refusal.message
    return _done(id, news)


def _done(id: int, news: Message) -> ResponseReturnValue:
    return done(say(news), url_for(".webhook", id=id))

"""House news: reading it, and for staff, writing it."""

from flask import abort, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from poker.operations.staff import branding
from poker.services.branding import news
from poker.services.branding.news import Post
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.web.branding.forms import PostForm
from poker.web.core.access import Area, NeedsAccount, Who, ask_to_sign_in, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, say
from poker.web.money.statements import ID
from poker.web.staff.pages import ask_then, done, number_in_address

blueprint = Area("news", Duty.SITE)

A_PAGE = 10


@blueprint.app_template_global()
def latest_news() -> Post | None:
    with site().database.read() as connection:
        return next(iter(news.latest(connection, 1)), None) if _may_read() else None


@blueprint.app_template_global()
def news_is_public() -> bool:
    """Where anyone can join, there is nobody to keep it from."""
    return site().settings.purpose == "club" and site().settings.sign_up == "open"


@blueprint.get("/news")
@open_to(Who.ANYONE)
def page() -> ResponseReturnValue:
    if not _may_read():
        if current_user.is_authenticated:
            raise NeedsAccount(_("This page is for players with an account."))
        return ask_to_sign_in()
    with site().database.read() as connection:
        found = news.latest(connection, A_PAGE + 1, number_in_address("before"))
    return render_template("branding/news.html", posts=found[:A_PAGE], has_more=found[A_PAGE:])


@blueprint.route("/staff/news", methods=["GET", "POST"])
def post() -> ResponseReturnValue:
    form = PostForm()

    def save() -> ResponseReturnValue:
        branding.post_news(site(), signed_in().person.id, *form.written)
        return _done(Message("news_posted"))

    return ask_then(save, form, "branding/post.html")


@blueprint.route(f"/staff/news/<{ID}:id>", methods=["GET", "POST"])
def edit(id: int) -> ResponseReturnValue:
    found = _find(id)
    form = PostForm(found)
    if not (found or form.is_submitted()):  # what was typed for a deleted post is handed back
        abort(404)

    def save() -> ResponseReturnValue:
        branding.edit_news(site(), signed_in().person.id, id, *form.written)
        return _done(Message("branding_saved"))

    return ask_then(save, form, "branding/post.html", is_edit=True, post=found)


@blueprint.route(f"/staff/news/<{ID}:id>/delete", methods=["GET", "POST"])
def delete(id: int) -> ResponseReturnValue:
    def remove() -> ResponseReturnValue:
        branding.delete_news(site(), signed_in().person.id, id)
        return _done(Message("news_deleted"))

    return ask_then(remove, TextForm(), "branding/delete_post.html", post=_find(id) or abort(404))


def _may_read() -> bool:
    """A guest is one of the company on a site for friends, but no member of a club."""
    if news_is_public():
        return True
    if not current_user.is_authenticated:
        return False
    return not signed_in().is_guest or site().settings.purpose == "friends"


def _find(id: int) -> Post | None:
    with site().database.read() as connection:
        return news.find(connection, id)


def _done(said: Message) -> ResponseReturnValue:
    return done(say(said), url_for(".page"))

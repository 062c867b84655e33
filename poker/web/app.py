"""The Flask application."""

from pathlib import Path
from typing import Any

from flask import Flask, request
from werkzeug.local import LocalProxy

from poker.live.reach import Reach
from poker.live.site import Site
from poker.rules.units import Unit
from poker.services.accounts import sign_ins
from poker.services.clock import Clock
from poker.store.instance import Instance
from poker.table.views.spots import spots_on_felt
from poker.web import guests, home_games, staff
from poker.web.accounts import account, auth, own_language, safety
from poker.web.activity import pages as activity
from poker.web.api import mounting
from poker.web.api.pages import reference as api_reference
from poker.web.api.pages import sign_in_link
from poker.web.api.pages import tokens as api_tokens
from poker.web.applications import applying
from poker.web.applications import staff as applications
from poker.web.assets import files
from poker.web.assets import routes as assets
from poker.web.branding import news
from poker.web.branding import pages as branding
from poker.web.branding import serving as brand
from poker.web.cash_nights import pages as cash_nights
from poker.web.core import (
    access,
    errors,
    filters,
    health,
    language,
    manifest,
    middleware,
    pasted_links,
    probe,
    security,
)
from poker.web.core.parts import PartRenderer
from poker.web.core.template_cache import template_cache
from poker.web.groups import staff as groups
from poker.web.guide import pages as guide
from poker.web.hands import fairness, history
from poker.web.integrity import reports
from poker.web.leaderboards import pages as leaderboards
from poker.web.league import pages as league
from poker.web.members import importing, welcome
from poker.web.money import cashier
from poker.web.next_nights import pages as next_nights
from poker.web.notifications import pages as notifications
from poker.web.people import picker
from poker.web.play_money import console as play_money
from poker.web.play_money import standings as money_seasons
from poker.web.protection import limits, policies
from poker.web.reminders import pages as reminders
from poker.web.series import pages as series
from poker.web.sockets import connected, receiving, socket_limits, socket_trouble
from poker.web.tables import lobby, quick_sizes, table
from poker.web.tournaments import edit as tournament_edit
from poker.web.tournaments import pages as tournaments
from poker.web.webhooks import pages as webhooks

_PACKAGE = Path(__file__).parents[1]
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_FILES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


class App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """By route rather than by path, which can hold a link that resets a password."""
        self.logger.error(
            "Exception on %s [%s]", request.url_rule, request.method, exc_info=exc_info
        )


def create_app(instance: Instance, clock: Clock, reach: Reach | None = None) -> Flask:
    """Open the site in `instance`. It is `app.extensions["site"]`, for the caller to close."""
    app = App(__name__, template_folder=_FILES / "templates", static_folder=_FILES / "static")
    static = files.read(_FILES / "static")  # now, so that a fault stops the start and not a page
    app.jinja_env.globals["avatar_folder"] = f"/static/v/{static.fingerprint}/img/avatars/"
    app.jinja_env.bytecode_cache = template_cache()
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(filters.FILTERS)
    language.set_up(app)

    def currency() -> Unit:
        return site.settings.unit

    render = PartRenderer(app.jinja_env, clock, currency)

    def draw(view: object, unit: Unit | None = None) -> str:
        return render(view, language.current_language(), unit)

    app.jinja_env.globals.update(draw=draw, unit=LocalProxy(currency))
    app.add_template_global(spots_on_felt)

    site = Site(instance, clock, render, reach or Reach())
    app.extensions["site"] = site
    site.start()
    app.jinja_env.globals["site_settings"] = lambda: site.settings
    app.jinja_env.globals["group_name"] = lambda id: site.groups.names[id]
    app.jinja_env.globals["site_address"] = lambda: site.address
    app.config.update(
        SECRET_KEY=site.secret_key,
        PERMANENT_SESSION_LIFETIME=sign_ins.LASTS,
        SOCK_SERVER_OPTIONS=receiving.SERVER_OPTIONS,
    )
    auth.login_manager.init_app(app)
    security.protect(app)
    for area in (
        *(lobby, table, quick_sizes, tournaments, home_games, guests),
        *(history, fairness, guide, policies, reports),
        *(auth, account, own_language, picker, cashier, limits, safety, staff),
        *(notifications, cash_nights, next_nights, league),
        *(series, tournament_edit, reminders, leaderboards),
        *(welcome, importing, activity),
        *(api_reference, api_tokens, sign_in_link, webhooks),
        *(applying, applications, groups),
        *(branding, brand, news),
        *(play_money, money_seasons),
        *(assets, manifest, health, probe, errors),
    ):
        app.register_blueprint(area.blueprint)
    pasted_links.set_up(app)
    access.guard(app)
    socket_limits.set_up(app)
    socket_trouble.set_up(app)
    connected.set_up(app)
    mounting.set_up(app, site)
    middleware.stand_before(app, site)
    return app

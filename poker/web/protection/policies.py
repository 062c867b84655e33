"""The terms, and where to find help with gambling."""

from typing import NamedTuple

from flask import render_template

from poker.web.branding.markdown import as_html
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import lazy_

blueprint = Area("policies", Who.DOOR)


class Policy(NamedTuple):
    setting: str
    title: str
    path: str

    @property
    def standard_text(self) -> str:
        return render_template(f"protection/{self.setting}.md").strip()

    @property
    def text(self) -> str:
        return getattr(site().settings, self.setting) or self.standard_text


TERMS = Policy("terms", lazy_("Terms"), "/terms")
SAFER_PLAY = Policy("safer_play", lazy_("Responsible gambling"), "/responsible-gambling")
POLICIES = {policy.path[1:]: policy for policy in (TERMS, SAFER_PLAY)}


@blueprint.get(TERMS.path)
def terms() -> str:
    return _page(TERMS)


@blueprint.get(SAFER_PLAY.path)
def safer_play() -> str:
    return _page(SAFER_PLAY)


def _page(policy: Policy) -> str:
    return render_template("protection/policy.html", policy=policy, body=as_html(policy.text))

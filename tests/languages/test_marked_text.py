"""The values that go into a template's sentence, on a page and in a live part."""

import pytest
from jinja2 import Environment
from markupsafe import Markup, escape

from poker.text.language import ENGLISH
from poker.web.core.filters import FILTERS
from poker.web.core.marked_text import fixed_globals, globals_for

TYPED = '<b>"100%" %(name)s {0} {name} | x'


@pytest.fixture(params=[globals_for(lambda: ENGLISH), fixed_globals(ENGLISH)], ids=["page", "part"])
def draw(request):
    templates = Environment(autoescape=True)
    templates.globals |= request.param
    templates.filters |= FILTERS
    return lambda source, **values: templates.from_string(source).render(values)


def test_what_somebody_typed_stays_text_even_after_markup_of_the_same_letters(draw):
    source = '{{ _("<i>%(name)s</i> wins", name=name) }}'
    assert draw(source, name=Markup(TYPED)) == f"<i>{TYPED}</i> wins"
    assert draw(source, name=TYPED) == f"<i>{escape(TYPED)}</i> wins"
    assert draw("{{ names | joined }}", names=[TYPED] * 3) == "{0}, {0} and {0}".format(
        escape(TYPED)
    )


def test_a_value_that_is_not_there_is_blank_as_it_is_outside_a_sentence(draw):
    source = '{{ seat.name }}/{{ _("Held for %(name)s", name=seat.name) }}'
    assert draw(source, seat=None) == "/Held for "

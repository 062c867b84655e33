import re

import pytest

from poker.rules.units import Unit, check_symbol
from poker.text.refusal import Refusal
from poker.web.hands.graph import axis_unit, short_money
from tests.web.client import words
from tests.web.staff.desk import Desk, logged

AT = "/staff/settings"


def test_only_the_operator_changes_the_settings(site, desk):
    sam = Desk(site, "Sam", "staff")
    for path in (AT, f"{AT}/terms"):
        assert sam.get(path).status_code == sam.post(path).status_code == 403
    assert "address is not set" in desk.read(AT)
    assert "cents" in desk.refused(AT, name="Den", currency="c")
    ticked = {"home_games": "y", "guests": "y", "allows_uploads": "y"}
    for _ in range(2):
        desk.do(AT, name="Den", currency="€", sign_up="closed", money="real", is_open="", **ticked)
    assert "€1,000.00" in desk.read("/")
    settings = site.live.settings
    assert (settings.name, settings.sign_up, settings.money) == ("Den", "closed", "play")
    assert len(logged(site)) == 3


@pytest.mark.parametrize("symbol", ["$", "€", "kr", "R$", "CHF", "zł", "₹", "円", "♦"])
def test_amounts_read_back_with_any_symbol_that_is_allowed(symbol):
    check_symbol(symbol)
    unit = Unit(symbol)
    for amount in (5, 2_50, 1000_00, 1234_56):
        assert unit.parse(unit.write(amount)) == unit.parse(unit.short(amount)) == amount
    assert unit.parse("50c") == unit.parse("50 cents") == 50


def test_a_symbol_that_would_be_misread_is_refused():
    for symbol in ("", "c", "C", "¢", "s", "1", "٣", "k r", "Fr.", ",", "'", "-", "=", "\uffe5"):
        with pytest.raises(Refusal):
            check_symbol(symbol)


def test_the_policies_are_for_anyone_and_take_only_safe_markdown(site, desk):
    visitor = site.app.test_client()
    site.change_settings(is_open=False)
    assert "0808 8020 133" in words(visitor.get("/responsible-gambling"))
    text = (
        "# Ours\r\n<script>1</script> {{ 6 * 7 }} [a](javascript:alert(1)) [b](data:text/html,x) "
        "[c](//example.org) ![d](vbscript:x) [e](https://example.org) [f](/rules)"
    )
    desk.do(f"{AT}/terms", text=text)
    body = re.search("<article.*</article>", visitor.get("/terms").text, re.DOTALL)[0]
    assert re.findall('(?:href|src)="([^"]*)"', body) == ["https://example.org", "/rules"]
    assert "<h2>Ours</h2>\n<p>&lt;script&gt;1&lt;/script&gt; {{ 6 * 7 }}" in body
    assert "at most 15,000" in desk.refused(f"{AT}/terms", text="x" * 15_001)
    assert "Collusion" in desk.do(f"{AT}/terms", text="")


def test_a_letter_is_kept_apart_from_the_digits_and_off_a_graphs_labels():
    unit = Unit("CHF")
    assert (unit.write(-5), unit.short(4_00)) == ("−CHF\xa00.05", "CHF\xa04")
    assert unit.parse("chf 0.05") == unit.parse("CHF0.05") == 5
    assert (axis_unit(unit), short_money(-5, unit), short_money(2000_00, unit)) == (
        "CHF",
        "−0.05",
        "2k",
    )
    with pytest.raises(Refusal, match="negative"):
        unit.parse("CHF -5")
    assert Unit("R$").write(5) == "R$0.05"

"""Payouts as text, typed or pasted."""

import re
from collections.abc import Iterable
from decimal import Decimal

from poker.rules.numbers import read_number, typed_number
from poker.rules.units import DOLLARS, Unit
from poker.text.language import ENGLISH, Language
from poker.text.refusal import Refusal
from poker.tournament import prizes
from poker.tournament.structure import MOST_ENTRANTS, WHOLE
from poker.web.tournaments.pasted.lines import cells_of, plain_lines, separator_of

LONGEST_LINE = 2000

_SHARE = r"(\d{0,3}[.,]\d{1,4}|\d{1,3})%?"
_PERCENTAGE = re.compile(r"(?<![\d.])(?:\d{1,3}[.,]\d{1,4}|\.?\d{1,3})%")
_ORDINAL = r"(?:st|nd|rd|th|º)"
_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_PLACE = rf"(?:place |#)?(?P<first>\d{{1,3}})(?:{_ORDINAL}|\.0(?= ))?"
_PLACES = rf"{_PLACE}(?: ?(?:-|to|&|and) ?(?P<last>\d{{1,3}}){_ORDINAL}?)?(?: places?)?"
_ROW = re.compile(rf"{_PLACES}(?:[.:)=]? *[-;|,= ]|[:=)]) *(?P<share>{_SHARE})")


def write_payouts(payouts: Iterable[int], language: Language) -> str:
    shares = [typed_number(share / 100, language) for share in payouts]
    return ("; " if any("," in share for share in shares) else ", ").join(shares)


def read_payouts(
    text: str, currency: Unit = DOLLARS, language: Language = ENGLISH
) -> tuple[int, ...]:
    """In basis points. None for an empty text."""
    lines = [_in_figures(line.text) for line in plain_lines(text)]
    if len(lines) > 2 * MOST_ENTRANTS or any(len(line) > LONGEST_LINE for line in lines):
        raise Refusal("payouts_too_long")
    if re.fullmatch(r"(?:1st|winner) ?-?takes?[ -](?:it )?all\W*", " ".join(lines)):
        return (WHOLE,)
    lines = [" ".join(line.split()).strip(" ,;|") for line in _rows(lines)]
    amount = _amount(currency)
    has_signs = any("%" in line for line in lines)
    if not has_signs:
        _refuse_amounts(" ".join(lines), amount, language)
    is_list = len(lines) == 1
    lines = [part for line in lines for part in _split(re.sub(amount, " ", line), is_list)]
    if has_signs and (not is_list or re.search(rf"\d{_ORDINAL}", lines[0])):
        lines = [_place_and_percentage(line) for line in lines]
    shares = [_share(each) for each in _without_places(lines)]
    # A spreadsheet holds 50% as 0.5.
    points = [each * (WHOLE if sum(shares) == 1 and not has_signs else 100) for each in shares]
    if any(each % 1 for each in points):
        raise Refusal("payouts_decimals")
    return tuple(map(int, points))


def _in_figures(line: str) -> str:
    for place, name in enumerate(_NAMES, 1):
        line = re.sub(rf"\b{name}\b", ENGLISH.ordinal(place), line)
    # Numbered along one line, as in "1) 60%, 2) 40%".
    line = re.sub(
        r"(?<![^ ])(\d{1,3})[.)] (?=\d)", lambda each: f"{ENGLISH.ordinal(int(each[1]))} ", line
    )
    line = re.sub(r"(?<=\d) ?(?:%|per ?cent\b)", "%", line)
    return re.sub(r"^(?:winner|champion)\b", "1st", re.sub(r"\brunner[ -]up\b", "2nd", line))


def _amount(currency: Unit) -> str:
    sign, number = (
        rf"(?:[$€£¥₹]|{re.escape(currency.symbol.lower() or DOLLARS.symbol)})",
        r"\d(?:[\d,.']*\d)?k?",
    )
    return rf"{sign} ?({number})|({number}) ?{sign}(?!\w)"


def _rows(lines: list[str]) -> list[str]:
    """Without titles, headings and totals, and with only the columns of places and shares."""
    if len(lines) > 1:
        lines = [line for line in lines if not re.match(r"\W*(?:total|sum)\b", line)]
    heading = ""
    while len(lines) > 1 and _is_heading(lines[0]):
        heading, *lines = lines
    separator = separator_of(heading) or ","
    titles = cells_of(heading, separator)
    shares = [at for at, title in enumerate(titles) if re.search("%|percent|share", title)]
    if len(titles) > 1 and len(shares) == 1:
        places = [at for at, title in enumerate(titles) if re.match("place|pos|rank|finish", title)]
        rows = (dict(enumerate(cells_of(line, separator))) for line in lines)
        return [" ".join(row.get(at, "") for at in places[:1] + shares) for row in rows]
    return [re.sub(r"^(?!place)[a-z][^:%]*: ", "", lines[0])] if len(lines) == 1 else lines


def _is_heading(line: str) -> bool:
    only_places = re.fullmatch(rf"(?:\W*\d+{_ORDINAL}(?: place)?){{2,}}\W*", line)
    is_words = re.match(r"\W*(?!place \d)[^\W\d]", line) or not re.search(r"\d", line)
    return bool(only_places or (is_words and not _PERCENTAGE.search(line)))


def _refuse_amounts(text: str, amount: str, language: Language) -> None:
    amounts = [
        round(100 * (read_number(before or after, language) or 0))
        for before, after in re.findall(amount, text)
    ]
    if any(amounts):
        raise Refusal(
            "payouts_are_amounts", percentages=write_payouts(prizes.share(WHOLE, amounts), language)
        )


def _split(line: str, is_list: bool) -> list[str]:
    """A line that gives several places, into one for each."""
    line = re.sub(rf"({_PERCENTAGE.pattern}) (?:to|for) (\d+{_ORDINAL})", r"\2 \1", line.strip())
    if re.search(rf"\d{_ORDINAL}", line):
        joined = r"(?<!-)(?<!- )(?<![a-z] & )(?<![a-z] to )(?<![a-z] and )"
        parts = re.split(rf"{joined}\b(?=\d+{_ORDINAL})", line)
        return [each for part in parts if (each := part.strip(" ,;|/"))]
    if not is_list:
        return [line]
    line = " ".join(re.sub(r"[()=]|\bsplit\b", " ", line).split()).replace(" ,", ",")
    parts = re.split(r" [-+] |(?<=[\d%])[-+:](?=\d)|,? ?[ /;|] ?|(?<=%),", line)
    return parts if len(parts) > 1 else line.split(",")


def _place_and_percentage(line: str) -> str:
    """Whatever else the line holds, such as the amount that it comes to."""
    line = re.sub(r"^(\d+),(?=\d+(?:\.\d+)?%)(?=\d\d?\d?\.|[1-9]\d%)", r"\1 ", line)
    found = list(_PERCENTAGE.finditer(line))
    if len(found) > 1:
        raise Refusal("payouts_several_percentages", line=line[:30])
    if not found:
        raise Refusal("payouts_no_percentage", line=line[:30])
    places = re.match(rf"{_PLACES}(?!\d)", line[: found[0].start()])
    if not places and re.search(r"[^\W\d]{3}", line[: found[0].start()]):
        raise Refusal("payouts_not_a_place", line=line[:30])
    return f"{places[0]} {found[0][0]}" if places else found[0][0]


def _without_places(lines: list[str]) -> list[str]:
    """Each line may begin with its place, or with places that each get that share."""
    rows = [row for line in lines if (row := _ROW.fullmatch(line))]
    is_a_decimal = rows and rows[0]["first"] != "1" and re.fullmatch(_SHARE, lines[0])
    odd = [line for line in lines if not _ROW.fullmatch(line)]
    if odd and any(" " in row[0] for row in rows):
        raise Refusal("payouts_not_a_place", line=odd[0][:30])
    if odd or is_a_decimal:
        return lines
    shares: list[str] = []
    for row in rows:
        first, last = int(row["first"]), int(row["last"] or row["first"])
        if not len(shares) + 1 == first <= last <= MOST_ENTRANTS:
            raise Refusal("payouts_out_of_order", place=len(shares) + 1, line=row[0])
        shares += [row["share"]] * (last - first + 1)
    return shares


def _share(typed: str) -> Decimal:
    if not (found := re.fullmatch(_SHARE, typed)):
        raise Refusal("payouts_not_a_percentage", typed=typed[:30])
    return Decimal(found[1].replace(",", "."))

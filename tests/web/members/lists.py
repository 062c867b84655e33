"""What staff do with a list of members."""

import csv
import re
from io import BytesIO

from tests.web.client import hidden_fields, submit

PAGE = "/staff/players/import"
LIST = "Name,E-mail,Opening balance\nMüller,m@example.org,12.50\nBob,=bob@example.org,\nCy,,0\n"


def preview(staff, text=LIST):
    fields = hidden_fields(staff.get(PAGE)) | {"file": (BytesIO(text.encode()), "members.csv")}
    return staff.post(PAGE, data=fields)


def confirm(staff, page, **fields):
    fields |= dict(re.findall(r'name="(previewed)" value="([^"]*)"', page.text))
    return staff.post(PAGE, data=hidden_fields(page) | fields, follow_redirects=True)


def bring(staff, text=LIST, **fields):
    return confirm(staff, preview(staff, text), **fields)


def download(staff):
    return list(csv.reader(submit(staff, f"{PAGE}/links.csv", PAGE).text.splitlines()))[1:]


def balances(site):
    """Of imported members, once the audit has passed."""
    assert site.faults() == []
    return dict(
        site.sql(
            "SELECT name, balance FROM imported_members JOIN users ON users.id = user_id "
            "JOIN accounts ON kind = 'player' AND owner = CAST(user_id AS TEXT)"
        )
    )

import io

import pytest

from tests.web.accounts.conftest import mail, open_mail
from tests.web.client import signed_up, submit

__all__ = ["mail", "open_mail"]

PAGE = "/staff/settings/branding"


def staff(site, name="Boss", role="operator"):
    client = signed_up(site, name)
    site.sql(f"UPDATE users SET role = '{role}' WHERE name = '{name}'")
    return client


def upload(client, file):
    return submit(client, f"{PAGE}/logo", PAGE, picture=(io.BytesIO(file), "logo.png"))


@pytest.fixture
def boss(site):
    return staff(site)

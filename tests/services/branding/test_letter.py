import re

from poker.services.branding import letter
from poker.services.messages.mail_log import Kind
from poker.text.message import Message


def test_only_the_sites_own_link_is_a_link(site):
    link, name = "https://poker.test/reset/1", '<a href="x">https://other.test</a>'
    text = Message("reset_mail", name=name, link=link)
    with site.live.database.read() as connection:
        written = letter.write(connection, Kind.RESET, Message("reset_subject", site="A"), text)
    assert re.findall(r'<a href="(.*?)".*?>(.*?)<', written.html) == [
        (link, "Choose a new password")
    ]
    assert f"Hello {name},\n" in written.text

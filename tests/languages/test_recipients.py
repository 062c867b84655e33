"""Mail, notifications and calendar files are in the language of whoever gets them."""

import re

from poker.live.jobs import welcome_mail
from poker.text.language import language_of
from poker.text.message import Message
from poker.text.words import words
from tests.languages.test_picking import browser, entered, pick
from tests.live.notifications import conftest as pushing
from tests.site import PASSWORD
from tests.web.accounts import conftest as mailing
from tests.web.accounts.people import NEW, path_in, staff
from tests.web.applications.test_applications import LIST, applicant, by_approval
from tests.web.client import submit
from tests.web.members.lists import bring
from tests.web.reminders.test_reminders import Evening

open_mail, mail, phones = mailing.open_mail, mailing.mail, pushing.phones


def in_language(tag, code, **values):
    said = words(Message(code, **values), language_of(tag))
    assert said != words(Message(code, **values))
    return said


def letter_in(tag, mail):
    (letter,) = mail.take()
    assert letter["Content-Language"] == tag
    assert f'<html lang="{tag}">' in letter.get_body(["html"]).get_content()
    return letter


def test_mail_follows_the_last_page_until_a_language_is_picked(mail):
    site, ada = mail.site, entered(browser(mail.site, "de"))
    submit(ada, "/account/email", email="ada@example.test", current=PASSWORD)
    letter = letter_in("de", mail)
    assert letter["Subject"] == in_language("de", "confirmation_subject", site="Fairfelt")
    assert in_language("de", "mail_button_confirm") in letter.get_body(["html"]).get_content()
    submit(ada, path_in(letter.get_content(), "confirm-email"))

    entered(browser(site, "fr"), "/login")
    submit(browser(site, "es"), "/reset", who="Ada")
    text = letter_in("fr", mail).get_content().replace("\r\n", "\n")
    link = re.search(r"https://\S+", text)[0]
    assert text.strip() == in_language("fr", "reset_mail", name="Ada", link=link).strip()

    pick(ada, "pt-BR")
    submit(ada, "/account/password", current=PASSWORD, password=NEW)
    changed = in_language("pt-BR", "security_change.password_changed")
    assert changed in letter_in("pt-BR", mail)["Subject"]


def test_an_applicant_is_answered_in_the_language_that_they_applied_in(mail):
    site, desk = mail.site, by_approval(mail.site)
    nia = applicant(site, client=browser(site, "es"), email="nia@example.org")
    submit(nia, re.search(r"/application/confirm/\S+", letter_in("es", mail).get_content())[0])
    desk.do(f"{LIST}/1/approve")
    assert in_language("es", "application_is.approved") in letter_in("es", mail).get_content()
    submit(browser(site), "/reset", who="Nia")
    letter_in("es", mail)


def test_an_imported_member_is_welcomed_in_the_importers_language(mail):
    pick(importer := staff(mail.site), "de")
    bring(importer, "Name,E-mail\nMüller,m@example.org\n", mail="on")
    welcome_mail.send_some(mail.site.live)
    assert letter_in("de", mail)["Subject"] == in_language("de", "welcome_subject", site="Fairfelt")


def test_a_reminder_and_its_calendar_file_follow_the_reader_and_revise_nothing(mail):
    evening = Evening(mail.site)
    ada = evening.asker(address="ada@example.org")
    english = evening.event(ada)
    pick(ada, "fr")
    french, link = evening.event(ada), f"https://poker.test{evening.page}"
    about = in_language("fr", "reminder_in_calendar", site="Fairfelt", link=link)
    assert (french["description"], french["sequence"]) == (about, english["sequence"])
    evening.go_to(15)
    letter_in("fr", mail)


def test_a_notification_is_in_its_recipients_language(site, phones):
    ada = phones.of("Ada", "turn", client=entered(browser(site, "de")))
    site.sit(ada.person, 1)
    site.sit(site.sign_up("Bob"), 2)
    site.wait_for_turn()
    phones.look()
    said = ada.inbox.wait_for(1).said
    assert said["title"] == in_language("de", "push_turn")
    assert said["body"] == in_language("de", "push_turn_body", table="Violet")

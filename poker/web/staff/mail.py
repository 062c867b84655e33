"""What became of the site's mail, and sending a test."""

from flask import url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from poker.operations.staff import whole_site
from poker.services.accounts import emails
from poker.services.messages import mail_log
from poker.services.messages.mail_log import Kind
from poker.services.staff.roles import Duty
from poker.text.refusal import Refusal
from poker.web.core import throttle
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, passes, trimmed
from poker.web.core.language import _, lazy_
from poker.web.staff.pages import ask_then, done

blueprint = Area("mail", Duty.SITE, "/mail")

KINDS = {
    Kind.RESET: lazy_("Password reset"),
    Kind.CONFIRMATION: lazy_("Confirmation of an address"),
    Kind.WARNING: lazy_("Warning of a change"),
    Kind.REMINDER: lazy_("Reminder of a tournament"),
    Kind.WELCOME: lazy_("Welcome link"),
    Kind.APPLICATION: lazy_("Answer to an application"),
    Kind.TEST: lazy_("Test"),
    Kind.CHECK: lazy_("Check before a password reset"),
}


class TestForm(TextForm):
    email = StringField(lazy_("Send it to"), [passes(emails.check)], [trimmed])


@blueprint.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form, staff_id, has_mail = TestForm(), signed_in().person.id, site().mailer.is_set_up

    def send_test() -> ResponseReturnValue:
        throttle.spend(throttle.test_letters(staff_id))
        if failure := whole_site.send_test_mail(site(), staff_id, form.email.data or ""):
            raise Refusal(failure.fault.text)
        return done(
            _("The mail server took the test. Look for it in that mailbox."), url_for(".page")
        )

    def entries() -> list[mail_log.Entry]:
        with site().database.read() as connection:
            return mail_log.latest(connection)

    if not form.is_submitted():
        with site().database.read() as connection:
            form.email.data = emails.confirmed_of(connection, staff_id)
    return ask_then(
        send_test, form, "staff/site/mail.html", has_mail=has_mail, entries=entries, kinds=KINDS
    )

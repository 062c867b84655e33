from tests.web.accounts.conftest import mail, open_mail

__all__ = ["mail", "open_mail"]

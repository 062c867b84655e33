import pytest

from tests.web.api.caller import Caller


@pytest.fixture
def bot(site):
    return Caller(site)

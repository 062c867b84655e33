import pytest

from tests.web.league.league import League


@pytest.fixture
def league(site):
    return League(site)

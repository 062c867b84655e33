import pytest

from tests.web.staff.desk import Desk


@pytest.fixture
def boss(site):
    return Desk(site)

"""Requests made up from the API's own OpenAPI document, whose answers must fit it."""

from dataclasses import replace
from itertools import count

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import positive_data_acceptance

from poker.operations import applications, money
from poker.operations.staff import groups
from poker.services.applications.applying import Applicant
from poker.services.money.cash_requests import Kind
from tests.site import PASSWORD
from tests.sizes import sized
from tests.web.api.caller import Caller

# So that most requests get past "not found".
THERE_IS = {"id": 1, "number": 1, "entry_id": 1, "player_id": 1}


@pytest.mark.parametrize("mode", GenerationMode)
def test_every_route_keeps_to_its_schema(site, mode):
    ada, _ = site.deal_heads_up()
    site.play_raked_hand()
    site.sql("""INSERT INTO site_settings VALUES ('money', '"real"')""")
    site.change_settings(sign_up="approval")
    applications.apply(site.live, Applicant("Nia"), PASSWORD)
    groups.create(site.live, None, "Regulars")
    money.ask_cashier(site.live, ada.id, Kind.WITHDRAWAL, 5_00, "", "key")
    site.live.config = replace(site.live.config, api_requests_a_minute=10**6)
    site.app.extensions["pacer"]._per_second = 10**6
    bot, keys, succeeded = Caller(site), count(), set()
    token = {"Authorization": f"Bearer {bot.secret}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", site.app)
    schema.validate()
    operations = [each.ok() for each in schema.get_all_operations()]

    for operation in operations:
        if mode is GenerationMode.NEGATIVE and not (operation.query or operation.body):
            continue  # its path is all that could be wrong, and then it is another path

        @seed(24)
        @settings(
            max_examples=sized(12, quick=3),
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(case=operation.as_strategy(generation_mode=mode))
        def call(case):
            if mode is GenerationMode.POSITIVE:
                known = THERE_IS | ({"id": "nl10"} if "/tables/" in case.path else {})
                case.path_parameters = {x: known.get(x, y) for x, y in case.path_parameters.items()}
                case.headers["Idempotency-Key"] = str(next(keys))
            if isinstance(case.body, dict) and isinstance(case.body.get("url"), str):
                case.body["url"] = "http://127.0.0.1/"  # so that no made-up name is looked up
            # A request can fit the schema and still break a rule, as a fee above the buy-in does.
            answer = case.call_and_validate(
                headers=token, excluded_checks=[positive_data_acceptance]
            )
            if answer.status_code < 300:
                succeeded.add(case.operation.label)

        call()

    assert site.faults() == []
    if mode is GenerationMode.POSITIVE:
        assert len(succeeded) > len(operations) * 0.6

from tests.simulation import crashes


def test_ten_kills_lose_no_cent_no_action_and_deal_no_deck_twice(server):
    counts = crashes.run(server, kills=10, seed=1)
    assert min(counts["hands interrupted"], counts["holdings seen"]) >= 5
    assert counts["actions seen"] >= 30
    assert counts["seals shown"] > counts["sealed hands"] > 0
    assert counts["open hands"] > 0

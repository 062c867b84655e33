"""The rules of bounties, deals and waiting, worked out apart from the tournament's own code.

Money that reaches the wrong player still adds up, and a cancellation ends even a stuck event.
"""

from fractions import Fraction
from functools import cache

from poker.table.facts import Finished
from poker.tournament import facts
from poker.tournament.deals.talks import Method
from poker.tournament.state import HEARTBEAT, Stage


def check_nothing_waits_for_ever(event, now):
    longest = 30.01 + HEARTBEAT  # by which a restart can turn the clock back
    assert all(0 < bust.until - event.played_by(now) < longest for bust in event.busts.values())
    moving = [table for table in event.open_tables if table.wakes_at is not None]
    if event.talks:
        assert now < event.talks.ends_at <= now + 120 if event.talks.proposal else moving
    elif event.stage is Stage.RUNNING and event.site_deals and not event.period.is_break:
        if event.players_left == 1:
            assert event.last_call_ends - event.played_by(now) < 40.01
        elif event.is_hand_for_hand:
            assert moving or event.busts
        else:
            for table in event.open_tables:
                stacks = [seat.stack for seat in table.seats.values()]
                assert table.wakes_at is not None or len(stacks) < 2 or not all(stacks)
            assert moving or event.busts


def check_bounties(before, after):
    """Over one command of a tournament that is under way."""
    heads = {key: x.head for key, x in (after.entries | before.entries).items() if not x.exit}
    won = dict.fromkeys(after.entries, 0) | {key: x.bounties for key, x in before.entries.items()}
    for key in after.busts.keys() - before.busts.keys():
        assert list(after.busts[key].takers) == _takers(before, after, key)
    for out in (fact.entry for fact in after.facts if isinstance(fact, facts.KnockedOut)):
        takers = _takers(before, after, out.key) if out.exit.stack else [out.key]
        each, spare = divmod(heads.pop(out.key), len(takers))
        for order, key in enumerate(takers):
            share = each + (order < spare)
            is_halved = after.structure.is_progressive and key in heads
            won[key] += (paid := -(-share // 2) if is_halved else share)
            if is_halved:
                heads[key] += share - paid
    if after.is_over or after.set_aside is not None:
        won, heads = {key: won[key] + heads.get(key, 0) for key in won}, {}
    found = {key: (x.bounties, x.head) for key, x in after.entries.items()}
    assert found == {key: (won[key], heads.get(key, 0)) for key in won}


def _takers(before, after, key):
    if key in before.busts:
        return list(before.busts[key].takers)
    table, seat = next(each for each in before.seats if each[1].sitting == key)
    [hand] = (x for x in after.tables[table.settings.id].facts if isinstance(x, Finished))
    pots, awards = hand.outcome.payout
    own = [index for index, pot in enumerate(pots) if seat.number in pot.seats]
    last = min(reversed(own), key=lambda index: len(pots[index].seats))
    [high] = (award for award in awards if award.pot == last and award.half != "low")
    return [table.seats[share.seat].sitting for share in high.paid if share.amount]


def check_deal(before, after):
    old, new = (each.talks and each.talks.proposal for each in (before, after))
    if paid := {x.entry.key: x.amount for x in after.facts if isinstance(x, facts.DealPaid)}:
        assert (paid, len(old.agreed)) == (old.shares, len(paid) - 1)
    if not new or new.method is Method.TYPED or (old and old.id == new.id):
        return
    seats = sorted((seat for _, seat in after.seats), key=lambda seat: seat.number)
    stacks, prizes = [seat.stack for seat in seats], [*after.prizes, *[0] * len(seats)]
    prizes = [prizes[0] - new.set_aside, *prizes[1 : len(seats)]]
    exact = (_by_icm if new.method is Method.ICM else _by_chips)(stacks, prizes)
    due = [int(each) for each in exact]
    first = sorted(range(len(seats)), key=lambda n: (-(exact[n] % 1), -stacks[n], n))
    for player in first[: sum(prizes) - sum(due)]:
        due[player] += 1
    assert [new.shares[seat.sitting] for seat in seats] == due


def _by_icm(stacks, prizes):
    @cache
    def worth(player, left):
        rest = prizes[len(stacks) - len(left) :]
        if not any(rest):
            return 0
        gets = {x: rest[0] if x == player else worth(player, left - {x}) for x in left}
        return Fraction(sum(stacks[x] * gets[x] for x in left), sum(stacks[x] for x in left))

    everyone = frozenset(range(len(stacks)))
    return [worth(player, everyone) for player in range(len(stacks))]


def _by_chips(stacks, prizes):
    rest = sum(prizes) - prizes[-1] * len(stacks)
    return [prizes[-1] + Fraction(rest * stack, sum(stacks)) for stack in stacks]

"""Who must hear of each event."""

from typing import TYPE_CHECKING, assert_never

from poker.live import hiding, mail
from poker.live.channels.online import TunnelView
from poker.live.reach import Source
from poker.services import events
from poker.services.staff import site_settings
from poker.table.reasons import Reason

if TYPE_CHECKING:
    from poker.live.site import Site


def tell(site: "Site", event: events.Event) -> None:
    match event:
        case events.AccountChanged(user_id):
            site.online.refresh(user_id)
        case events.ManyAccountsChanged():
            site.online.refresh_everyone()
        case events.MustStandUp(user_id, reason):
            site.enforcement.stand_up(user_id, reason)
        case events.SignInsEnded(user_id):
            site.enforcement.close_ended_sockets(user_id)
        case events.PasswordReset(user_id):
            _change_hands(site, user_id, Reason.PASSWORD_CHANGED)
        case events.OpenedByLink(user_id):
            _change_hands(site, user_id, Reason.OPENED_BY_LINK)
        case events.ListingChosen(user_id):
            site.lobby.follow_preferences(user_id)
        case events.SettingsChanged():
            follow_settings(site)
        case events.AuditAsked():
            site.auditor.run_now()
        case events.TableOpened(table_id):
            site.cash_tables.run_if_stopped(table_id)
        case events.GameOpened(game_id):
            site.home_games.run_if_stopped(game_id)
            site.game_pages.refresh(game_id)
        case events.GameChanged(game_id):
            site.left_pauses.look()
            site.home_games.follow(game_id)
        case events.HandVoided():
            site.debt_collector.collect()
        case events.TournamentCreated():
            site.tournaments.run_new()
        case events.TournamentMended(id):
            site.tournaments.restart_halted(id)
        case events.CashNightsChanged():
            site.cash_nights.follow()
        case events.GroupChanged(group_id):
            site.groups.follow(group_id)
        case events.ChatSaid(table_id, message_id):
            site.chat.show_said(table_id, message_id)
        case events.ChatRemoved(table_id, message_id):
            site.chat.show_removed(table_id, message_id)
        case events.MutesChanged(user_id):
            site.chat.show_muted(user_id)
        case events.AvatarChanged(user_id):
            for table in site.tables.values():
                table.faces.follow_avatar(user_id)
        case events.NotesChanged(user_id):
            for table in site.tables.values():
                table.faces.follow_notes(user_id)
        case events.SubscriptionsChanged(user_id):
            site.notifier.follow(user_id)
        case events.SecurityChanged():
            mail.post_warning(site, event)
        case events.ResetAsked(name_or_address):
            mail.post_resets(site, name_or_address)
        case events.ApplicationEnded():
            mail.post_outcome(site, event)
        case _:
            assert_never(event)


def follow_settings(site: "Site") -> None:
    allowed_uploads = site.settings.allows_uploads
    with site.database.read() as connection:
        site.settings = site_settings.load(connection)
    if site.settings.allows_uploads != allowed_uploads:
        for table in site.tables.values():
            table.faces.refresh()
    site.online.announce(site.settings.announcement)
    site.cash_tables.stir()
    site.tournaments.stir()
    follow_address(site)


def follow_address(site: "Site") -> None:
    url, source, is_cut_off = site.whole_address()
    is_down = is_cut_off and source is not Source.DOMAIN  # there, this network is cut off too
    site.online.show_tunnel(TunnelView(is_down, url if source is Source.QUICK_TUNNEL else ""))
    site.game_pages.follow_address()


def _change_hands(site: "Site", user_id: int, reason: Reason) -> None:
    hiding.hide(site.tables, user_id, reason)
    site.enforcement.stand_up(user_id, reason)

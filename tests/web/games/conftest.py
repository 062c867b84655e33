import json

import pytest

from poker.live.audience import Viewer
from poker.live.games import Watch
from poker.web.games import words
from poker.web.messages import Message
from tests.site import Screen
from tests.web.guests.party import Party


class Night(Party):
    def tap(self, person, word, **fields):
        """As the table's socket would."""
        with self.site.app.app_context():
            words.obey(self.site.runner, person, Message(json.dumps({"do": word, **fields})))

    def screen(self, person, at_table=True):
        """What the Game tab is sent, or else the ledger's page."""
        viewer = Viewer(Screen(), person.id, table_id=self.id if at_table else "")
        Watch(self.site.live.games, self.id, self.site.table if at_table else None).join(viewer)
        return viewer.line


@pytest.fixture
def night(site):
    return Night(site)

"""All the shelves over one connection."""

import sqlite3

from bot.store.bouts import Bouts
from bot.store.challenges import Challenges
from bot.store.deckers import Deckers
from bot.store.discipline import Audit, Bans
from bot.store.history import History
from bot.store.ledger import Ledger
from bot.store.places import Places
from bot.store.tables import Tables
from bot.store.tournaments import Tournaments
from bot.store.traffic import Notes, Traffic


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.audit = Audit(db)
        self.bans = Bans(db)
        self.bouts = Bouts(db)
        self.challenges = Challenges(db)
        self.deckers = Deckers(db)
        self.history = History(db)
        self.ledger = Ledger(db)
        self.notes = Notes(db)
        self.places = Places(db)
        self.tables = Tables(db)
        self.tournaments = Tournaments(db)
        self.traffic = Traffic(db)

"""All the repositories over one connection."""

import sqlite3

from bot.store.careers import Careers, Figures, HostMeetings
from bot.store.challenges import Challenges
from bot.store.history import History
from bot.store.journal import Journal
from bot.store.ledger import Ledger
from bot.store.live_duels import LiveDuels
from bot.store.memo import Memo
from bot.store.merges import Merges
from bot.store.people.blocks import Blocks
from bot.store.people.deckers import Deckers
from bot.store.people.discipline import Audit, Sanctions
from bot.store.people.forgotten import ForgottenDeckers
from bot.store.people.words import Names, Words
from bot.store.places import Places
from bot.store.queue import Queue
from bot.store.tables import Tables
from bot.store.tales import Tales
from bot.store.time_left import TimeLeft
from bot.store.tournaments import Tournaments
from bot.store.traffic import Notes, Traffic


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.memo = Memo(db)
        self.audit = Audit(db)
        self.bans = Sanctions(db, "bans", self.memo)
        self.blocks = Blocks(db)
        self.careers = Careers(db)
        self.live_duels = LiveDuels(db, self.memo)
        self.challenges = Challenges(db)
        self.deckers = Deckers(db, self.memo)
        self.figures = Figures(db)
        self.forgotten = ForgottenDeckers(db)
        self.history = History(db)
        self.journal = Journal(db)
        self.host_meetings = HostMeetings(db)
        self.ledger = Ledger(db)
        self.merges = Merges(db)
        self.mutes = Sanctions(db, "mutes", self.memo)
        self.names = Names(db)
        self.notes = Notes(db)
        self.places = Places(db, self.memo)
        self.queue = Queue(db)
        self.tables = Tables(db)
        self.time_left = TimeLeft(db, self.memo)
        self.tales = Tales(db)
        self.tournaments = Tournaments(db)
        self.traffic = Traffic(db)
        self.words = Words(db)

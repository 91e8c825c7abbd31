-- Times are seconds since 1970, in UTC. A released migration is never edited: add the next one.

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Places. Names come from the config; ids are permanent.

CREATE TABLE networks (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    position TEXT
);

CREATE TABLE rooms (
    id INTEGER PRIMARY KEY,
    network_id INTEGER NOT NULL REFERENCES networks,
    name TEXT NOT NULL COLLATE NOCASE,
    UNIQUE (network_id, name)
);

CREATE TABLE arenas (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    closed INTEGER NOT NULL DEFAULT 0,
    overrides TEXT NOT NULL DEFAULT '{}'  -- JSON: what operators have set over the config
);

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    arena_id INTEGER NOT NULL REFERENCES arenas,
    name TEXT NOT NULL,
    began REAL NOT NULL,
    ended REAL
);
CREATE INDEX seasons_by_arena ON seasons (arena_id);

-- People.

CREATE TABLE deckers (
    id INTEGER PRIMARY KEY,
    handle TEXT NOT NULL,
    folded TEXT UNIQUE,  -- NULL once merged, which frees the handle
    created REAL NOT NULL,
    merged_into INTEGER REFERENCES deckers
);
CREATE INDEX deckers_merged ON deckers (merged_into) WHERE merged_into IS NOT NULL;

-- A key can repeat: a guest may take a nick that another once had, from the same user@host.
-- The later claim then hides the earlier one for as long as it lasts.
CREATE TABLE identities (
    id INTEGER PRIMARY KEY,
    decker_id INTEGER NOT NULL REFERENCES deckers,
    network_id INTEGER NOT NULL REFERENCES networks,
    key TEXT NOT NULL,
    origin TEXT,  -- a guest's user@host; NULL for an account
    room_id INTEGER REFERENCES rooms,  -- the one last played in
    claim INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX identities_by_key ON identities (network_id, key, claim);
CREATE INDEX identities_by_decker ON identities (decker_id);

CREATE TABLE bans (
    arena_id INTEGER NOT NULL REFERENCES arenas,
    decker_id INTEGER NOT NULL REFERENCES deckers,
    until REAL,
    reason TEXT NOT NULL,
    PRIMARY KEY (arena_id, decker_id)
) WITHOUT ROWID;

-- Reputation. A standing's RP is always the sum of its ledger rows.

CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    season_id INTEGER NOT NULL REFERENCES seasons,
    decker_id INTEGER NOT NULL REFERENCES deckers,
    change INTEGER NOT NULL,
    cause TEXT NOT NULL,
    duel_id INTEGER REFERENCES duels,
    at REAL NOT NULL
);
CREATE INDEX ledger_by_decker ON ledger (decker_id, season_id);

CREATE TABLE standings (
    season_id INTEGER NOT NULL REFERENCES seasons,
    decker_id INTEGER NOT NULL REFERENCES deckers,
    rp INTEGER NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (decker_id, season_id)
) WITHOUT ROWID;
CREATE INDEX ladder ON standings (season_id, rp DESC, decker_id);

-- Duels.

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    arena_id INTEGER NOT NULL REFERENCES arenas,
    challenger_id INTEGER NOT NULL REFERENCES deckers,
    defender_id INTEGER REFERENCES deckers,  -- NULL: open to anyone
    tournament_id INTEGER REFERENCES tournaments,
    terms TEXT NOT NULL  -- JSON
);
CREATE INDEX challenges_by_challenger ON challenges (challenger_id);
CREATE INDEX challenges_by_defender ON challenges (defender_id);
CREATE INDEX challenges_called ON challenges (arena_id) WHERE tournament_id IS NOT NULL;

CREATE TABLE duels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    arena_id INTEGER NOT NULL REFERENCES arenas,
    season_id INTEGER NOT NULL REFERENCES seasons,
    tournament_id INTEGER REFERENCES tournaments,
    rated INTEGER NOT NULL,
    private INTEGER NOT NULL,  -- a private practice, which only its decker may see
    began REAL NOT NULL,
    ended REAL,
    ending TEXT,
    winner TEXT,  -- a seat
    voided INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX duels_by_arena ON duels (arena_id, private, id);
CREATE INDEX duels_by_tournament ON duels (tournament_id) WHERE tournament_id IS NOT NULL;

CREATE TABLE seats (
    duel_id INTEGER NOT NULL REFERENCES duels ON DELETE CASCADE,
    seat TEXT NOT NULL,
    decker_id INTEGER REFERENCES deckers,  -- NULL: the house
    handle TEXT NOT NULL,  -- as it was then
    rp_change INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (duel_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_decker ON seats (decker_id, duel_id);

CREATE TABLE steps (
    duel_id INTEGER NOT NULL REFERENCES duels ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- 0 is the opening, which has no entry
    entry TEXT,  -- JSON, as in the record. It may be a sealed bid: secret until the duel ends
    narration TEXT NOT NULL,  -- JSON: messages, each of [text, look] spans
    shown TEXT NOT NULL,  -- JSON: both deckers' stats, as spectators know them
    at REAL NOT NULL,
    PRIMARY KEY (duel_id, number)
) WITHOUT ROWID;

CREATE TABLE records (
    duel_id INTEGER PRIMARY KEY REFERENCES duels,
    record TEXT NOT NULL  -- JSON, as it is exported
);

CREATE TABLE bouts (
    duel_id INTEGER PRIMARY KEY REFERENCES duels,
    bout TEXT NOT NULL  -- JSON: a live duel, with its dice secret
);

CREATE TABLE corners (
    decker_id INTEGER PRIMARY KEY REFERENCES deckers,  -- so a decker has one live duel at most
    duel_id INTEGER NOT NULL REFERENCES bouts ON DELETE CASCADE,
    room_id INTEGER NOT NULL REFERENCES rooms,
    private INTEGER NOT NULL
);
CREATE INDEX corners_by_duel ON corners (duel_id);
CREATE INDEX corners_by_room ON corners (room_id);

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    arena_id INTEGER NOT NULL REFERENCES arenas,
    ended REAL,
    tourney TEXT NOT NULL  -- JSON
);
CREATE UNIQUE INDEX tournaments_live ON tournaments (arena_id) WHERE ended IS NULL;

-- Game-master tables.

CREATE TABLE tables (
    room_id INTEGER NOT NULL REFERENCES rooms,
    kind TEXT NOT NULL,
    is_open INTEGER NOT NULL,
    state TEXT NOT NULL,  -- JSON
    PRIMARY KEY (room_id, kind)
);
CREATE UNIQUE INDEX tables_open ON tables (room_id) WHERE is_open;

CREATE TABLE table_undo (
    id INTEGER PRIMARY KEY,
    room_id INTEGER NOT NULL REFERENCES rooms,
    state TEXT NOT NULL,  -- JSON: the room's open table before the deed
    decker_id INTEGER REFERENCES deckers,  -- who did it; NULL: a clock
    words TEXT NOT NULL
);
CREATE INDEX table_undo_by_room ON table_undo (room_id);

-- Operators.

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    arena_id INTEGER NOT NULL REFERENCES arenas,
    at REAL NOT NULL,
    name TEXT NOT NULL,
    identity TEXT NOT NULL,  -- network/key
    deed TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX audit_by_arena ON audit (arena_id);

-- Traffic.

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    room_id INTEGER NOT NULL REFERENCES rooms,
    transaction_id TEXT NOT NULL,
    text TEXT NOT NULL  -- JSON: [text, look, person] spans
);

CREATE TABLE obeyed (
    network_id INTEGER NOT NULL REFERENCES networks,
    event_id TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (network_id, event_id)
) WITHOUT ROWID;
CREATE INDEX obeyed_by_age ON obeyed (at);

-- A guest's ban can cover every guest at their host. A mute has the column too, and leaves it 0.
ALTER TABLE bans ADD COLUMN whole_host INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mutes ADD COLUMN whole_host INTEGER NOT NULL DEFAULT 0;

-- The operator's own decker, if they had one, so that `!forget` finds their entries.
ALTER TABLE audit ADD COLUMN decker_id INTEGER REFERENCES deckers;

-- Asks `database.writer` to rebuild the file, which clears what earlier formats deleted.
INSERT INTO notes SELECT 'compact', '' WHERE EXISTS (SELECT 1 FROM deckers);

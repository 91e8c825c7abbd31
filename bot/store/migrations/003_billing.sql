-- Of a room's live duels, the one with the highest billing is featured when the room is crowded.
ALTER TABLE corners ADD COLUMN billing INTEGER NOT NULL DEFAULT 0;

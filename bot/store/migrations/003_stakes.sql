-- The guests' daily limit is now each decker's, and counts only duels within one host.
ALTER TABLE host_meetings RENAME TO old_host_meetings;
CREATE TABLE host_meetings (
    duel_id INTEGER PRIMARY KEY REFERENCES duels ON DELETE CASCADE,
    at REAL NOT NULL
);
INSERT INTO host_meetings SELECT duel_id, at FROM old_host_meetings AS old WHERE EXISTS (
    SELECT 1 FROM seats JOIN identities USING (decker_id)
    WHERE duel_id = old.duel_id AND origin IS NOT NULL
    GROUP BY network_id, substr(origin, instr(origin, '@')) HAVING count(DISTINCT seat) = 2);
DROP TABLE old_host_meetings;

-- Format 1 gave a tournament match only its tournament's id, where there is now a `Summons`.
UPDATE challenges SET terms = json_set(terms, '$.summons', json_object(
    'event_id', tournament_id, 'concede_question', 'tourney.concede_question'))
WHERE tournament_id IS NOT NULL AND json_extract(terms, '$.summons') IS NULL;

UPDATE bouts SET bout = json_set(bout, '$.summons', json_object(
    'event_id', json_extract(bout, '$.tournament_id'),
    'concede_question', 'tourney.concede_question'))
WHERE CASE WHEN json_valid(bout) THEN  -- a damaged duel must not stop the upgrade
    json_extract(bout, '$.tournament_id') IS NOT NULL AND json_extract(bout, '$.summons') IS NULL
END;

-- Format 2 keyed a clock by the name of a Python class: `WaitOwner(room_id=3, serial=7)`.
-- The key is now a word and the ids: `table 3 7`.
UPDATE time_left SET owner = replace(replace(replace(replace(rtrim(owner, ')'),
    'DuelOwner(duel_id=', 'duel '),
    'ChallengeOwner(challenge_id=', 'challenge '),
    'WaitOwner(room_id=', 'table '),
    ', serial=', ' ');

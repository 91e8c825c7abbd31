-- Format 2 took a decker's words out of a journal a few entries at a time, and listed the work
-- still to do in `redactions`. This finishes that work. A row covers the entries before `before`.
DELETE FROM journal WHERE id IN (
    SELECT j.id FROM redactions AS r JOIN journal AS j USING (campaign_id)
    WHERE j.id < r.before AND (
        (r.decker_id = j.author_id AND topic IN ('note', 'flourish'))
        OR (forgets AND r.decker_id = j.decker_id)));

UPDATE journal SET skill = '' WHERE id IN (
    SELECT j.id FROM redactions AS r JOIN journal AS j USING (campaign_id)
    WHERE j.id < r.before
        AND (skills = 'all' OR (skills = 'own' AND r.decker_id IN (j.author_id, j.decker_id))));

UPDATE journal SET name = '', named_by = NULL WHERE id IN (
    SELECT j.id FROM redactions AS r JOIN journal AS j USING (campaign_id)
    WHERE j.id < r.before AND r.decker_id = j.named_by);

UPDATE journal SET words = '' WHERE id IN (
    SELECT j.id FROM redactions AS r JOIN journal AS j USING (campaign_id)
    WHERE j.id < r.before AND r.decker_id = j.author_id);

UPDATE journal SET author_id = NULL WHERE id IN (
    SELECT j.id FROM redactions AS r JOIN journal AS j USING (campaign_id)
    WHERE j.id < r.before AND r.decker_id = j.author_id AND forgets);

DROP TABLE redactions;

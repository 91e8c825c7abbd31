-- A guest who returns under another nick is looked for by their user@host.
CREATE INDEX identities_by_origin ON identities (network_id, origin) WHERE origin IS NOT NULL;

-- Whether anyone could join the room when the bot last saw it. NULL: it has not seen it yet.
ALTER TABLE rooms ADD COLUMN public INTEGER;

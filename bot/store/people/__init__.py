"""Who the deckers are: their identities, names and words, and what is held against them."""

"""Who people are, and what they are worth: identities, handles, links and the ladder."""

limits:
  may_drop: "This server drops lines when the channel is busy: if I don't answer you, say it to me in private."
  needs_op: "Ops: make me an op (+o) and I will voice the players, which stops that. Or voice them yourselves."
  slowed: "Operators: this homeserver's rate limit is slowing the event. Its admin can lift it for me alone, with no restart, by Synapse's override_ratelimit. The command is in my log."

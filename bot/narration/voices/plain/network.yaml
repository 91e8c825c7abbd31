network:
  needs_voice: "Ops: this server is dropping my lines as a flood, which slows every game. Giving me voice (+v) cures it."
  # These belong to a whole network and to no arena, so they are always said as they stand here.
  line_refused: "(This channel refused one of my lines.)"
  goodbye: Jacking out
  dismissed: No longer refereeing here
  not_private: I only stay in private rooms of two, and in the rooms that I referee
  unused: This room has not been used lately
  own_name: Netduel
  private_name: Netduel, in private
  private_topic: "Send me your bids here. Your duel is told, and its clock runs, in"
  muted: I may not speak here

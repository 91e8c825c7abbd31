# The answer to a question that is not about a rule or a command: how things stand for the asker.
situation:
  line: "{parts} To learn the game, say !rules."
  waiting: "I'll call on you when it's your move."
  in_private: "Your duel is told in your private chat with me."
  duels_on: "You're not in a duel: start one with !practice or !challenge. Duels on here: {count}."
  table: "A game master's table is open here: !table shows how it stands, and !help tables how to play."

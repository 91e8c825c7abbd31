# Slow duels, and games that lose their room.

stakes:
  slow: "A slow friendly: no RP at stake."

clock:
  barred: "I have been put out of {room}, so duel #{number} waits, with no clock, until I am let back. An admin can rule on it by private message."
  moved: "Duel #{number} has moved to {room}. Join it within {time}: your clock waits for you."
  stranded: "The room of duel #{number} is no longer one of mine. Unless it comes back, the duel is aborted in {time}."

slow:
  how: " Slow duel: name it, as in !attack #{number}."
  anyone: anyone
  waiting: "Waiting for you: {things}"
  turn: "your turn against {opponent} (!attack #{number}, or !status #{number})."
  challenge: "{name}'s slow challenge (!accept {name})."
  which: "Which duel? Say {choices}."
  choice: "!{command} #{number} ({opponent})"
  not_yours: "Duel #{number} is not one of yours. Say {choices}."
  over: "Slow duel #{number} is over: !recap {number} tells how."
  several: "{name} has several slow duels. Name one: {numbers}."
  withdraw_which: "Which challenge? Say {choices}."
  moved: "Slow duel #{number} has moved to {room}."
  too_many: "{name} has {most} slow duels and challenges already."
  address_waiting: "{name} has several slow challenges from your address to answer first."
  already: "You have a slow duel or challenge with {name} already."
  unreachable: "{name} has not played on any of this arena's networks."

ref:
  barred: "put the referee out of {room}. Duels that wait for it: {duels}"

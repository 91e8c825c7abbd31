# Keeping a tournament from waiting on anyone, or filling up with one person's nicks.

stakes:
  entered: "Friendly, as a rated duel would hold up the tournament."

duel:
  gives_way: "It stops, at no cost, when a tournament match is called for {names}."

tourney:
  side_duel_over: "{name}'s tournament match is ready, so this game has to stop. It counts for nothing."
  not_drawn: "Not drawn, since they have left: {names}."
  gave_way: "The tournament is full, and many of its entrants share your address, so your place has gone to someone from elsewhere. Ask an operator if that is wrong."
  address_full: "Too many entrants from your address have come and gone. Log in to an account to enter."
  waits:
    for: "Waiting for {things}."
    pairing: "the next round to be paired"
    duels: "the end of {duels}"
    paused: "an operator to resume #{number}"
    cut_off: "#{number}, which is cut off from its room or a decker"
    accept: "{names} to !accept"
    other_game: "{names} to finish a rated duel or a match elsewhere"
    place: "room for another match"
    room: "a room that I can't reach"

help:
  avatar: "{usage} sets how you appear in the tale, as in !avatar a chrome heron. Alone, it shows yours; !avatar default goes back to the one that you were given."
  signature: "{usage} names your best move, for the tale to use when you land it. !signature none removes it."
  recap: "{usage} tells a finished duel in two or three sentences: the latest, if you give no number."

persona:
  usual: the usual
  avatar: "{name} jacks in as {avatar}. To change that: <code>!avatar a chrome heron</code>"
  avatar_set: "From the next duel on, {name} jacks in as {avatar}."
  signature: "{name}'s signature move is “{signature}”."
  signature_set: "From the next duel on, {name}'s signature move is “{signature}”."
  no_signature: "{name} has no signature move. To name one: <code>!signature Kernel Panic</code>"
  too_long: "That is too long to fit in a turn. Keep it to about {most} characters."
  illegible: "That needs some letters, and no invisible characters."
  address: "That looks like a link or an address. Use only words."

# {actor} is the winner, or in a duel with none the challenger.
recap:
  line: "<b>Duel #{number}.</b> {recap}"
  none: "No duel has finished here yet. Start one with !challenge or !practice."
  met: "{actor} ({avatar}) fought {target} ({their_avatar}){where}."
  grudge: "{actor} ({avatar}) fought {target} ({their_avatar}){where}, in a grudge match."
  turned:
    hit: "{actor} hit for {points} on turn {turn}."
    moves: "{actor}'s Moves set up a hit for {points} on turn {turn}."
    trick: "{actor}'s Trick stopped {points} damage on turn {turn}."
    backfire: "{target}'s Pose backfired for {points} on turn {turn}."
    comeback: "{actor} came from far behind to lead on turn {turn}."
  on_turn: "on turn {turn}"
  at_once: "before the first turn"
  end:
    flatline: "{target} flatlined {when}, and {actor} won with {left} left."
    jackout: "{target} jacked out {when}, and {actor} won."
    timeout: "{target} ran out of time, and {actor} won."
    forfeit: "{target} forfeited, and {actor} won."
    draw: "It ended in a draw {when}."
    aborted: "It was aborted, with no result."
  title: "{challenger} against {defender}"
  flourish: "{actor}: “{words}”"

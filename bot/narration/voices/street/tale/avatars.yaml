# An avatar may be "a chrome heron", "Elvis" or "three raccoons in a coat". So it never starts a
# sentence, owns anything, is called "it", or is the subject of a verb that shows number. It may also be a
# kind of person, so no line leers at it or expects less of it.

lines:
  - on: hard_hit
    when: avatar_due
    say:
      - "{actor} shows that {target} never trained for being headbutted by {avatar}."
      - "{actor} comes through the wall as {avatar}, and through {target} the same way."
      - "{actor} connects, and {target}'s crash log will say only “struck by {avatar}”."
      - "{actor} leaves a dent in {target} in the exact outline of {avatar}."
      - "{actor} jumps. {target} sees the growing shadow of {avatar}, and has time for half a word."
      - "{actor} hits, and {target}'s insurance covers only fire and flood. It is silent on {avatar}."
      - "{actor} demonstrates on {target} the top speed of {avatar}."
      - "{target}'s firewall has no rule against {avatar}, so {actor} walks in swinging."
  - on: attack.graze
    when: avatar_due
    say:
      - "{target} is lightly sideswiped by {avatar}, and {actor} doesn't leave a note."
      - "{actor} treads on {target}'s foot with the full weight of {avatar}."
      - "{actor} gets in a nip. {target} will need the jab for bites from {avatar}."
  - on: attack.miss
    when: avatar_due
    say:
      - "{actor} tries to sneak up on {target}, which is a lot to ask of {avatar}."
      - "{target} holds the door for {actor}, and watches {avatar} sail through it and down the stairs."
      - "{actor}'s targeting system refuses to believe in {their_avatar}."
      - "{actor} learns, in mid-air, about the turning circle of {avatar}."
      - "{actor} aims for the vitals, and has to guess where those are on {their_avatar}."
  - on: hard_hit
    say:
      - "{actor} folds {their_avatar} into a shape that {target} didn't pay for."
      - "{actor} hits {their_avatar} so hard that for a moment you can see {target} inside, in pyjamas."
      - "{target} came as {their_avatar}. {actor} edits that down to the gist."
      - "{actor} mops the node with {their_avatar}, and does the corners."
  - on: moves.win, moves.great
    when: avatar_due
    say:
      - "You wouldn't think that {avatar} could fit through a printer port. {actor} shows {target} how."
      - "{actor} is in {target}'s mirror, where objects such as {avatar} are closer than they appear."
  - on: trick.win, trick.great
    when: avatar_due
    say:
      - "{actor} props up a life-size cutout of {avatar}, and tiptoes off."
      - "{actor} asks {target} to click on every square containing {avatar}. More keep loading."
  - on: taunt.win
    say:
      - "{actor} counts the polygons in {their_avatar}, aloud. {target} hates how soon it's over."
      - "{actor} has seen {their_avatar} before: in the free samples."
  - on: pose.win, pose.great
    when: avatar_due
    say:
      - "{actor} finds the light. Somewhere, a sculptor starts on a statue of {avatar}."
      - "{actor} holds it just long enough to put {avatar} on the banknotes."
  - on: pose.backfire
    when: avatar_due
    say: "{actor} attempts the splits as {avatar}. {target} hardly has to help."

  - on: attack.devastating
    when: signature
    say:
      - "{actor} winds up, and the old hands dive for cover. It's “{signature}”, and {target} gets all of it."
      - "{target} has studied tapes of {actor} doing “{signature}”. The tapes left out how it feels."
      - "{actor} lands “{signature}” on {target}, and the lurkers chant the name."
      - "{target} thought that “{signature}” was just something {actor} said at parties."
  - on: attack.solid
    when: signature
    say:
      - "{actor} gives {target} the travel-size edition of “{signature}”."
      - "{target} braces for “{signature}”. {actor} waits for the bracing to stop, and then does it."
  - on: moves.great, trick.great
    when: signature
    say: "{actor} does the first half of “{signature}”, and leaves {target} to imagine the rest."
  - on: pose.great, taunt.win
    when: signature
    say: "{actor} performs “{signature}” slowly, with commentary, so that {target} can follow."
  - on: hit
    when: kill, signature
    say:
      - "{actor} ends it the only proper way, with “{signature}”."
      - "After {actor}'s blow, the last entry in {target}'s log is “{signature}”, and half of a swear word."
      - "{actor} signs {target} off with “{signature}”, and blots the ink."

asides:
  - on: jack_in
    when: avatar_due
    say:
      - "{actor} comes as {avatar}, {target} as {their_avatar}."
      - "Tonight {actor} is {avatar}, and {target} is {their_avatar}."
      - "{actor} wears the shape of {avatar}; {target}, of {their_avatar}."
      - "It's {avatar} ({actor}) against {their_avatar} ({target})."
  - on: success
    when: avatar_due
    say:
      - "The lurkers start a chant for {avatar}."
      - "The bookies shorten the odds on {avatar}."
      - "Someone is already selling T-shirts of {avatar}."
      - "Nobody knew that {avatar} could look so smug."
      - "{target} will have nightmares about {avatar}."
      - "A lurker quietly orders a tattoo of {avatar}."
      - "{target} searches for “how to fight {avatar}”."
      - "Never turn your back on {avatar}."
      - "{target} files a bug report, with a sketch of {avatar}."
      - "Three lurkers have changed into {avatar}."
  - on: failure
    when: avatar_due
    say:
      - "It's hard to look casual as {avatar}, but {actor} tries."
      - "The bookies lengthen the odds on {avatar}."
      - "Who knew that {avatar} could blush?"
      - "{actor} would like to see anyone else try that as {avatar}."
      - "There is no sadder sight than {avatar}, buffering."
      - "The clip goes round, captioned “me as {avatar}”."
  - on: tie, reprogram, tap, taunt.numb
    when: avatar_due
    say:
      - "The grid takes a moment to redraw {avatar}."
      - "A progress bar appears over {avatar}, and thinks better of it."
  - on: win
    when: avatar_due
    say:
      - "The last thing on the cameras is {avatar}, leaving."
      - "By morning there's a mural of {avatar}."

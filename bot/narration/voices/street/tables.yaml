# The story is the GM's and may be set anywhere, so these lines speak of dice, not of what happened.

table:
  opened:
    - "<b>{gm}</b> sweeps the noodle cartons off a table for {kind}, and is GM."
    - "<b>{gm}</b> unfolds a battered screen, opens a table for {kind}, and is GM."
    - "Back room, low light: <b>{gm}</b> opens a table for {kind}, and is GM."
  closed:
    - "The table is closed, and the chairs go up. Its sheets are kept for !table open {kind}."
    - "The table is closed. Last one out kills the neon. Its sheets are kept for !table open {kind}."
  montage:
    - "<b>Montage!</b> A drum machine kicks in. {names} weld, sprint and point at blueprints through one whole eighties power ballad. Freeze frame on the high five."
    - "<b>Montage!</b> Cue the eighties synths. {names} get it wrong, get it wrong, get it right, and walk at the camera in slow motion."
    - "<b>Montage!</b> Headbands on. The calendar sheds its pages, an eighties saxophone climbs the fire escape, and {names} top the steps at sunrise."
    - "<b>Montage!</b> Somebody thumbs a cassette marked EIGHTIES. {names} nod, one close-up each, and the key change does the rest."
    - "<b>Montage!</b> Dry ice, eighties guitars, sleeves torn off for no reason. {names} do three weeks' work in one chorus."
  check:
    close:
      - "{verdict} Not a hair to spare."
      - "{verdict} On the nose."
      - "{verdict} By the width of a fingernail."
      - "{verdict} Nobody needs to know how close that was."
    hit:
      - "{verdict} Clean."
      - "{verdict} Like it was rehearsed."
      - "{verdict} The dice know who's paying."
      - "{verdict} Smooth as new chrome."
      - "{verdict} No notes."
      - "{verdict} That'll do nicely."
      - "{verdict} Never in doubt."
      - "{verdict} Textbook, if there were a textbook."
    near_miss:
      - "{verdict} One lousy point."
      - "{verdict} Close enough to taste."
      - "{verdict} The die thought about it, too."
      - "{verdict} That one will itch for days."
    miss:
      - "{verdict} The dice look away."
      - "{verdict} It was a good plan, on paper."
      - "{verdict} Behind the screen, somebody smiles."
      - "{verdict} Not tonight."
      - "{verdict} Luck has stepped out for noodles."
      - "{verdict} Well, that's a story now."
      - "{verdict} The universe declines."
      - "{verdict} Somewhere, a sad trombone."
    stylish:
      - "<good>Success, with style!</good> Time slows, the light finds {name}'s good side, and doves arrive from nowhere."
      - "<good>Success, with style!</good> {name} does it one-handed, without looking, and the wind catches the coat just so."
      - "<good>Success, with style!</good> They'll paint this on the side of a van, and {name} will sign it."
      - "<good>Success, with style!</good> It's shown three times, from three angles. {name} winks in the last one."
      - "<good>Success, with style!</good> Something explodes in the background. {name} does not turn round."
      - "<good>Success, with style!</good> A guitar solo starts by itself, and {name} lets it finish."
  style:
    earned:
      - "A raw {raw}, pure showing off: {name} earns a <b>Style Point</b> (now {total})."
      - "A raw {raw} turns heads: {name} earns a <b>Style Point</b> (now {total})."
      - "A raw {raw} was more than anyone asked for: {name} earns a <b>Style Point</b> (now {total})."
  coin:
    won:
      - "Something glints in the wreckage: {name} gets the <b>Comeback Coin</b>; the mark is {mark}."
      - "Fate owes one now: {name} gets the <b>Comeback Coin</b>; the mark is {mark}."
      - "Rock bottom has loose change: {name} gets the <b>Comeback Coin</b>; the mark is {mark}."
    taken:
      - "A new low! {name} takes the <b>Comeback Coin</b> from {loser}; the mark is {mark}."
      - "It goes where it's needed: {name} takes the <b>Comeback Coin</b> from {loser}; the mark is {mark}."
  contest:
    won:
      - "<b>{name} wins</b>, by {margin}, and will be mentioning it."
      - "<b>{name} wins</b>, by {margin}. Money changes hands at the back."
      - "<b>{name} wins</b>, by {margin}, and tries to look modest."
    tie:
      - "<b>It's a tie.</b> Nobody blinks."
      - "<b>It's a tie.</b> The bookies are furious."
  cede:
    complication:
      - "{gm}, the floor is yours: a complication to react to, not one that hurts."
      - "{gm}, what's the catch? Make it a complication to react to, not one that hurts."
      - "{gm}, that went too well. Add a complication: something to react to, not something that hurts."
  harm:
    out:
      - "The lights go down: <b>{name} is out</b> until the next scene."
      - "The floor comes up fast: <b>{name} is out</b> until the next scene."
  death:
    dead:
      - "<b>{name} is dead.</b> The street will tell this one for years."
      - "<b>{name} is dead.</b> For a moment, every sign on the block goes dark."
      - "<b>{name} is dead</b>, on nobody's terms but their own."
  scene:
    began:
      - "Cut. <b>Scene {scene}</b>{words} begins."
      - "Slow dissolve. <b>Scene {scene}</b>{words} begins."
      - "Static, then a new picture. <b>Scene {scene}</b>{words} begins."
  session:
    ended:
      - "<b>The game session is over.</b> Roll credits."
      - "<b>The game session is over.</b> Outside, it's somehow morning."

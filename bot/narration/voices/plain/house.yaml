# Practice, rivals, hints, reviews and the demo.

help:
  rivals: "{usage} lists the house's rivals from easy to hard, with your wins and losses against each. Fight one with !practice NAME."
  hint: "{usage} gives the coach's advice for your bid or turn, in any practice."
  review: "{usage} tells you in private how your chances moved in a finished duel, what cost most, and how much was luck."
  ref_demo: "{usage} has the house play itself in the room for about three minutes, explaining each bid and action. !ref demo stop ends it."
  ref_demo_stop: "{usage} ends the room's demo."

stakes:
  practice_lesson: "A lesson, with a coach: no RP at stake."
  practice_rival: "Practice, against a rival: no RP at stake."

rivals:
  line: "From easy to hard, with your wins–losses: {rivals}. Fight one with !practice NAME."
  entry: "<b>{name}</b> {habit}{record}"
  record: " ({wins}–{losses})"
  one: "{entry}, and appears as {avatar}. {about} Say !practice {word}."
  title: Rival  # before the name, where a decker has the same handle
  avatar:
    vanity: a peacock made of mirrors
    heckle: a hyena with a megaphone
    mirage: a fox that is mostly heat haze
    bulwark: a bank vault on four legs
    cascade: a hummingbird of white water
    quicksilver: a mannequin of liquid metal
    sledge: a pile driver in a bowler hat
    oracle: a blindfolded owl
  habit:
    vanity: poses and taps
    heckle: taunts
    mirage: tricks
    bulwark: hides in Armor
    cascade: chains Moves
    quicksilver: reprograms
    sledge: hits first
    oracle: foresees all
  about:
    vanity: "Keeps a big reserve, and Poses to tap it. Hit early, or let Chrome turn a Pose into a backfire."
    heckle: "Spends every other turn on a Taunt. Those are turns for you to spend on damage."
    mirage: "Banks a Trick against your next roll. A Reprogram rolls nothing, and wastes it."
    bulwark: "Almost all Armor, and no Wires. Moves will get you over the wall."
    cascade: "Rolls Moves into Moves until one Attack is enough. Strike while it builds."
    quicksilver: "Buys the first turn with Style, then pours that Style in wherever you are weakest."
    sledge: "Outbids your Style by one, and puts the rest in Chrome. Bid more Style than it can afford to beat."
    oracle: "The house at its hardest, with no habit to use against it."

coach:
  advice: " Try <code>{command}</code>."
  hints: "Ask for a !hint at any point."
  posed:
    empty: "Style beat Chrome. In a rated duel the gap is RP to keep."

duel:
  effect:
    pose:
      empty: "won by <good>{margin}</good>, with no reserve to draw on"
      short: "won by <good>{margin}</good>, and may tap up to {limit} next turn"

hint:
  line: "<i>Coach:</i> {name}, try <code>{command}</code>. {why}{chance}"
  chance: " I put your chance at {chance}, with good play."
  why:
    bid: "The higher Style goes first, and every point that you bid is a point of life."
    attack: "Only damage ends a duel."
    moves: "Win it, and twice the gap goes on your next roll."
    trick: "Win it, and the gap guards you against their next roll."
    taunt: "Style is life too, and this goes round their Armor."
    reprogram: "Those points do more there, and it needs no roll."
    tap: "Your Pose has opened the reserve, for this turn only."
  no_practice: "Hints are for a practice. Start one with !practice."
  not_in_a_duel: "No hints against another decker. !odds has the exact chances."
  not_due: "{name} is still thinking. Ask me when you're up."
  too_late: "{name}, the duel moved on while I thought. Ask again when you're up."
  lost: "I couldn't work that out. Please ask again."

review:
  line: "<b>Duel #{number}</b>, by the house's estimates, which assume a strong opponent. {name}'s chance to win: {start} at the start, {bid} after the bids{turns}. {slips} What moved it, in points: luck {luck}, {name}'s slips {own}, {opponent}'s slips {theirs}."
  turns: ", then {course} {chances}"
  each: "by turn"
  every: "every {turns} turns"
  slip: "{name}'s costliest: <code>{chosen}</code>{when} (<bad>-{cost}</bad>); better was <code>{better}</code>."
  rp: "{rp} RP, on average"
  on_turn: " on turn {turn}"
  timeout: "running out of time"
  flawless: "No choice of {name}'s cost much."
  sent: "I'm sending you the review in private."
  none: "You have no finished duel here to review. Try !practice, or !review NUMBER for someone else's."
  too_long: "Duel #{number} is too long to review: my limit is {most} steps."
  too_soon: "One review every {seconds} seconds, please."
  relayed: "A review is private, and I can't send you private messages through a relay."

demo:
  begun: "started a demo"
  stopped: "stopped the demo"
  already: "A demo is already on here. !ref demo stop ends it."
  none: "No demo is on here. !ref demo starts one."
  opening: "Watch {challenger} challenge {defender}. Each has 150 points to bid on Armor, Chrome, Style and Wires. Those points are also their life: take all four to 0 to win."
  step: "[demo] {step}"
  explains:
    opening: "» <i>The challenger shows Style and one more stat. Chrome hits, Armor blocks, and Wires set up bonuses.</i>"
    answer: "» <i>The defender has seen that, and bids all four. Style needs 20, and the others 1. From here the duel is binding.</i>"
    sealed: "» <i>Each bids all four stats, unseen. Chrome hits, Armor blocks, and Wires set up bonuses.</i>"
    last_bid: "» <i>That completes the bids. What is left unspent is the reserve.</i>"
    pose: "» <i>!pose is Style against Chrome: win the gap in Reputation Points (RP), or lose it as damage.</i>"
    reprogram: "» <i>!reprogram 20 armor chrome moves points, with no roll. Style can give, but never gain.</i>"
    tap: "» <i>!tap chrome 25 draws on the reserve: only straight after a winning Pose, and no more than its gap.</i>"
    trick: "» <i>!trick is Wires against Wires. The gap between the totals guards against the opponent's next roll.</i>"
    attack: "» <i>!attack is Chrome against Armor. The gap is damage: it empties Armor, then Wires, Chrome and Style.</i>"
    moves: "» <i>!moves is Wires against Wires too. Twice the gap goes on that decker's next roll.</i>"
    taunt: "» <i>Both roll d100 and add a stat. !taunt is Style against Style, and takes 10 of it. Under 20, a decker can't Taunt or Pose.</i>"
  closing: "In a rated duel the winner takes RP: their Style now, times the loser's at the start. A !jackout concedes, mostly for half. Your turn: send me <code>practice</code> in private for a lesson, or !challenge someone."

# The plain voice has every line. {name} is a field. <b>, <i>, <good>, <bad> and <code> are looks,
# which plain leaves out and street shows.

stat: {armor: Armor, chrome: Chrome, style: Style, wires: Wires}
action: {attack: Attack, moves: Moves, trick: Trick, taunt: Taunt, pose: Pose}

stakes:
  rated: Rated.
  grudge: "<bad>Grudge match</bad>, rated: a jack-out pays in full."
  mismatch: " Mismatch: {name} has over double the RP, so wins half or loses double."
  could_lose: " {name} could lose up to <bad>{rp} RP</bad>."
  newcomer_could_lose: " A mismatch: a newcomer could lose up to <bad>{rp} RP</bad>."
  asked: "Friendly, by request: no RP at stake."
  guest: "Friendly, as a guest is playing: log in to services to play for RP."
  same_origin: "Friendly, as both connect from the same address."
  daily_limit: "Friendly, as these two have had all their rated duels for today."
  broke: "Friendly, as one of them has too little RP to bid."
  tourney: "A friendly tournament match: no RP at stake."
  practice_easy: "Practice, on easy: no RP at stake."
  practice_normal: "Practice, on normal: no RP at stake."
  practice_hard: "Practice, on hard: no RP at stake."

challenge:
  direct: "<b>{challenger}</b> challenges {defender}. {stakes} Answer with !accept or !decline{clock}."
  open: "<b>{challenger}</b> challenges anyone. {stakes} Take it with !accept {challenger}{clock}."
  paired: "{challenger} and {defender}, you are paired. {stakes} Both say !accept{clock}."
  alias: "{handle} ({nick})"
  between: "{challenger}'s challenge to {defender}"
  to_anyone: "{challenger}'s open challenge"
  ready: "{name} is ready, and waits for {other} to !accept."
  warning: "{names}, {time} left to !accept."
  reminder: "{names}, your tournament match is still waiting: say !accept."
  expired: "{what} has expired."
  declined: "{name} declines: {what} is off."
  withdrawn: "{name} withdraws: {what} is off."
  yourself: "You can't duel yourself. Wait for someone else, or try !practice."
  none: "Nobody has challenged you. Make a !challenge of your own, or !practice."
  none_from: "{name} has no challenge for you to answer. You could !challenge {name}."
  none_to_withdraw: "You have no challenge or duel to withdraw from."
  which: "Whose challenge? Say !{command} and one of: {names}."
  already_ready: "You have accepted already; your opponent still has to."
  binding: "The duel is binding now. The only way out is !jackout, on your turn."
  broke: "{name} has {rp} RP, and a rated duel needs {least}. Play a friendly (!challenge WHO friendly), or start again with !reboot."
  called: "{name} has been called to a tournament match, which comes first."
  own_call: "You've been called to a tournament match, which comes first."
  closed: "This arena is closed to new duels for now."
  room_down: "I can't reach {room} at the moment. Try again shortly."
  room_full: "{room} is full (duels at once: {most}), and so is the queue. Try again later."

prompt:
  and: " and "
  lesson: "{lesson}< |\n>"
  clock: " ({time})"
  turn: "{name}, you're up{clock}."
  bid: "{name}, send me your bid in private{clock}."
  bid_here: "{name}, your bid{clock}."
  theirs: " They have bid {stats}."
  style_open: "20 or more"
  style_capped: "20 to {cap}"
  style_fixed: "exactly 20"
  opening: "{name}, your budget against {opponent} is <b>{budget}</b>. Bid Style ({style}) and one other stat now; the last two come after you see {opponent}'s bid. Unsure? <code>{bid} auto</code> chooses for you. For example: <code>{example}</code>"
  whole: "{name}, your budget against {opponent} is <b>{budget}</b>.{theirs} Bid all four stats: Style {style}, the others 1 or more. What you don't spend is your reserve. Unsure? <code>{bid} auto</code> chooses for you. For example: <code>{example}</code>"
  closing: "{name}, you have <b>{left}</b> of your {budget} left for {stats}.{theirs} What you don't spend is your reserve. For example: <code>{example}</code>"
  bid_taken: "Bid taken, with {left} still to spend."
  bids_done: "Bid taken. Your reserve is {left}."
  move_taken: "Played."
  back_to: "The duel goes on in {room}"

clock:
  warning: "{name}, {time} left to act."
  bid_warning: "{name}, {time} left to bid."
  grace: "{name} is off the network, and gets one grace period."
  split: "{name} is cut off by a netsplit. The clock is stopped until they return."
  back: "Duel #{number}, {challenger} vs {defender}, is back on."
  given_up: "Duel #{number} has been cut off for {time}."
  restored: "I was restored from a backup, and the dice of duel #{number} may be known."

duel:
  opening: "<b>Duel #{number}.</b> {tale} {stakes}{mismatch}"
  retold: "<b>Duel #{number}.</b> {tale}"
  jack_in: "{challenger} against {defender}."
  stats: "<A|Armor >{armor}< C| · Chrome >{chrome}< S| · Style >{style}< W| · Wires >{wires}"
  standing: "{name}< |: >{stats}<.|\n>"
  flourish: "{actor}: “{words}”"
  bid: "{actor} bids {points}."
  sealed: "{actor}'s sealed bid is in."
  began:
    ahead: "{actor} has more Style, and goes first."
    tied: "Style is level, so {actor}, the challenger, goes first."
  turn: "{tale} {action} {ours} vs {theirs}: {effect}.{standing}"
  tie: "{actor} ties with {target}."
  attack:
    miss: "{actor} misses {target}."
    graze: "{actor} grazes {target}."
    solid: "{actor} hits {target}."
    devastating: "{actor} devastates {target}."
  moves:
    miss: "{actor} gains nothing on {target}."
    win: "{actor} outmoves {target}."
    great: "{actor} far outmoves {target}."
  trick:
    miss: "{actor} fails to trick {target}."
    win: "{actor} tricks {target}."
    great: "{actor} badly tricks {target}."
  taunt:
    miss: "{actor} fails to rattle {target}."
    win: "{actor} rattles {target}."
    numb: "{actor} taunts {target}, whose Style can be taunted no lower."
  pose:
    win: "{actor} poses."
    great: "{actor} poses superbly."
    backfire: "{actor}'s pose backfires."
  reprogram:
    tale: "{actor} reprograms."
    effect: "<b>{points}</b> from {source} to {target}."
  tap:
    tale: "{actor} taps the reserve."
    effect: "Adds <good>{points}</good>."
  effect:
    nothing: "no effect"
    tie: "a tie"
    damage: "<bad>{damage} damage</bad>"
    moves: "<good>+{bonus}</good> on their next roll"
    trick: "<good>+{bonus}</good> to their next response"
    taunt: "<bad>{lost} Style lost</bad>"
    backfire: "backfire, <bad>{damage} damage</bad>"
    pose:
      rated: "<good>+{rp} RP</good>, and may tap up to {margin} next turn"
      capped: "<good>+{rp} RP</good> (the cap), and may tap up to {margin} next turn"
      unrated: "won by <good>{margin}</good>, and may tap that much next turn"
  end:
    flatline: "{loser} flatlines. <b>{winner} wins.</b>"
    jackout: "{loser} jacks out. <b>{winner} wins.</b>"
    timeout: "{loser} runs out of time. <b>{winner} wins.</b>"
    forfeit: "{loser} forfeits. <b>{winner} wins.</b>"
    draw: "{challenger} and {defender} reach the turn limit. <b>It's a draw.</b>"
    aborted: "The duel of {challenger} and {defender} is <b>aborted</b>, with no result."
  cancelled:
    aborted: "The duel is cancelled, and costs no RP."
    timeout: "{name} did not bid in time. The duel is cancelled, and costs no RP."
    withdrawn: "{name} is out before the bids were binding. The duel is cancelled, and costs no RP."
  pay:
    friendly: "A friendly: no RP changes hands."
    nothing: "No RP changes hands."
    award: "Award {style}×{their_style}{mismatch} = <good>{award}</good>; {penalty}."
    halved: ", halved for the mismatch"
    doubled: ", doubled for the mismatch"
    whole: "penalty <bad>{penalty}</bad>"
    grudge: "grudge penalty <bad>{penalty}</bad>"
    half: "half penalty <bad>{penalty}</bad>"
    total: "{name} {rp} RP ({change})"
    settled: "{paid}."
  proof: "Duel #{number}, dice secret {secret}."
  jackout_question: "Jacking out loses the duel."
  told_elsewhere: "{name}, that is played, and narrated where your duel is."

coach:
  primer: "New here?< |\n>!attack (Chrome vs Armor) does damage.< |\n>!moves and !trick (Wires) bank a bonus for your next roll or response.< |\n>!taunt (Style) costs them 10 Style.< |\n>!pose (Style vs Chrome) earns RP, or backfires.< |\n>!reprogram 20 armor chrome shifts points. !jackout concedes.< |\n>Take all their stats to 0 to win. Unsure? Ask !odds."
  says: "<i>Coach:</i> {lesson}"
  bid: "Chrome hits, Armor blocks, Wires bank bonuses, Style goes first; every point is life."
  binding: "With the defender's bid in, the duel is binding. The challenger answers with the last two stats."
  sealed: "Sealed bids stay hidden until both are in."
  tie: "Each side rolls d100 and adds a stat. Equal totals do nothing."
  attacked:
    won: "d100+Chrome beat d100+Armor, and the gap is damage. It empties Armor, then Wires, Chrome and Style."
    lost: "d100+Armor held against d100+Chrome. A miss costs only the turn."
  moved:
    won: "Wires beat Wires, so twice the gap is added to that decker's next roll. It keeps for one turn only."
    lost: "Moves is Wires against Wires. Losing it costs the turn, and any bonus that was riding on it."
  tricked:
    won: "Wires beat Wires, so the gap is added to that decker's response on the very next turn."
    lost: "Trick is Wires against Wires. Losing it costs only the turn."
  taunted:
    won: "A Taunt takes 10 Style, though never below 10. Under 20 Style, a decker can't Taunt or Pose."
    lost: "Taunt is Style against Style. Losing it costs only the turn."
  posed:
    won: "Style beat Chrome. In a rated duel the gap is RP to keep, and next turn the poser can tap their reserve."
    lost: "A Pose is the one action that can backfire: lose it, and the gap is damage to the poser."
  reprogrammed: "Reprogram moves points between stats, with no roll. Style can give points but never gain them."
  tapped: "Tapping brings in points that were left unbid. It is open only straight after a winning Pose."
  ended: "Now !review this duel, meet the !rivals, or !challenge someone for RP."

refusal:
  line: "{why} {legal}"
  wait_turn: "{name} is up."
  wait_bid: "{name} is bidding."
  can_act: "You can {actions}."
  can_bid: "For example: <code>{example}</code>"
  bid_first: "Send me yours in private. For example: <code>{example}</code>"
  no_duel: "You're not in a duel. Start one with !challenge or !practice."
  not_called: "I'm behind with my messages, so wait until I call on you. Your clock hasn't started."
  paused: "An operator has paused your duel. Nothing counts until it is resumed."
  sealed: "Bids are sealed here, so that one doesn't count. Send yours to me in private."
  out_of_turn: "It's not your turn."
  still_bidding: "The bids aren't all in yet."
  bidding_over: "The bidding is over."
  opening_bid: "The first bid is Style and exactly one other stat."
  wrong_stats: "This bid needs exactly these: {stats}."
  under_one: "{stat} needs at least 1 point."
  style_too_low: "Style must be at least 20."
  style_over_cap: "Style is capped at {cap} here."
  over_budget: "That adds up to {asked}, and you can spend at most {limit} now."
  needs_style: "That needs Style 20, and you have {style}."
  style_may_not_rise: "Style can never gain points."
  same_stat: "Name two different stats."
  no_points: "Move at least 1 point."
  not_enough: "Your {stat} has only {has}."
  tap_closed: "You can tap only on the turn straight after your own winning Pose."
  tap_too_large: "You can tap at most {limit}."
  tap_over_margin: "A tap can't be more than your Pose's margin ({margin}) or your reserve (ask me for status in private)."

reading:
  not_whole: "{word} isn't a number of points that I can use."
  unknown: "I can't read “{word}”. The stats are armor, chrome, style and wires. For example: <code>{example}</code>"
  near_miss: "I can't read “{word}”; did you mean {stat}? For example: <code>{example}</code>"
  pairs: "Give each stat one number. For example: <code>{example}</code>"
  twice: "You named {stat} twice. Name each stat once."
  two_rests: "“rest” can stand for only one number."
  transfer: "Give the points, the stat to take them from, and the stat to give them to. For example: <code>{example}</code>"

status:
  line: "<b>Duel #{number}</b> ({stakes}):< |\n>{challenger}< vs |\n>{defender}<. |\n>{phase}{clock}."
  side: "{name}< |: >{stats}{banked}"
  moves: " (Moves +{bonus})"
  trick: " (Trick +{bonus})"
  tap: " (may tap up to {bonus})"
  rated: rated
  friendly: friendly
  grudge: grudge match
  turn: "Turn {turn} of {limit}: {name} is up"
  bidding: "Waiting for a bid from {name}"
  clock: ", {time} left"
  paused: ", paused"
  cut_off: ", clock stopped"
  reserve: "Your reserve: {reserve}."
  own_bid: "Your sealed bid: {stats}."
  none: "No duel is on here. Start one with !challenge or !practice."
  waiting: "No duel is on yet: {what} is waiting for an !accept."
  no_such_duel: "There is no live duel for “{word}” in this arena."

odds:
  line: "Odds for {name}: {rows}. Averages count misses as 0."
  attack: "<b>Attack</b> {chance}, avg {mean} damage{flatline}"
  moves: "<b>Moves</b> {chance}, avg +{mean}"
  trick: "<b>Trick</b> {chance}, avg +{mean}"
  taunt: "<b>Taunt</b> {chance}, avg {mean} Style"
  pose: "<b>Pose</b> {chance}, avg {mean} RP; backfire {backfire}, avg {damage} damage{flatline}"
  flatline: ", <good>flatline {chance}</good>"
  own_flatline: ", <bad>own flatline {chance}</bad>"
  tap: "<b>Tap</b> is certain, up to {margin} of the reserve"
  no_duel: "You're not in a duel. For someone else's, say !odds WHO."
  still_bidding: "There are no odds until the bids are in."

history:
  line: "{name}'s latest: {entries}. Hear one with !replay NUMBER."
  won: "#{number} <good>beat</good> {opponent} ({end}, {stake})"
  lost: "#{number} <bad>lost to</bad> {opponent} ({end}, {stake})"
  draw: "#{number} drew with {opponent} ({stake})"
  aborted: "#{number} aborted, with {opponent}"
  friendly: friendly
  voided: voided
  none: "{name} has finished no duel here yet."

replay:
  sent: "Duel #{number}: {result} I'm sending you the whole tale in private.{link}"
  more: "There's more: say replay {number} {page} (of {pages}).{link}"
  unknown: "There is no duel #{number} in this arena. !history lists yours."
  live: "Duel #{number} is still being fought. Try !status {number}."
  no_page: "The tale of duel #{number} ends on page {pages}."

help:
  table_list: "{usage} shows this room's campaigns. !table open NAME goes on with one."
  table_rename: "{usage} names the open campaign. GM only."
  table_delete: "{usage} deletes a closed campaign, with its sheets and journal. For its GM or an operator."
  table_recap: "{usage} tells the latest game night, or the one with that number, from the journal."
  sheet_add: "{usage} changes numbers on a sheet by so much, as in !sheet add gym +1 moxy -1."
  sheet_name: "{usage} names your character, and the name none takes it away. Only the GM says WHO."
  npc_list: "{usage} tells you your characters, in private. GM only."
  npc_copy: "{usage} makes more like it: two more of Goon are Goon2 and Goon3. In private they are unseen. GM only."
  npc_rename: "{usage} renames one of your characters. GM only."
  party: "{usage} shows every player's Motivation, harm and Style Points."
  order: "{usage} sets or changes a turn order, which !next moves on, until the scene's end. GM only; alone, it shows the order."
  next: "{usage} calls on whoever is next in the turn order. For the GM, or the player who is up."
  note: "{usage} writes in the campaign's journal, which every player can read."
  flourish: "{usage}, at a table, keeps your description of a success in the journal. In a duel, put your words after the action: !attack I draw my katana"

rules:
  spellpunk: "In <b>Spellpunk Cyberfight: Revised</b> a check is d10 + stat + skill, and succeeds at 9, or at the GM's higher target. A 10 is rolled again, and half is added. The same skill twice in a row takes -2, then -4; acting and defending count apart. Try !check gymnastics."

table:
  flavour: "“{words}”"
  lesson:
    page: "({number}/{pages})"
    next: "Next: !rules spellpunk {name}"
    stats: "There are six stats: <b>Moxy</b> is presence, <b>Avoirdupois</b> toughness, <b>Rapidity</b> speed, <b>Brilliance</b> intellect, <b>Lustiness</b> might and <b>Enlightenment</b> spirit. Agree on your numbers with the GM, and enter them as in !sheet set moxy 3 rapidity 4 gymnastics 2."
    skills: "Each skill has a usual stat. <b>Moxy</b>: Discouraging, Entertaining, Luck. <b>Avoirdupois</b>: Living. <b>Rapidity</b>: Gymnastics, Palmistry, Anti-Perceivability. <b>Brilliance</b>: Trivia, Probing, Biologenics. <b>Lustiness</b>: Convincing, Sport. <b>Enlightenment</b>: Animal Affinity, Judgment, Panacea, Awareness, Faiths. Plain words such as stealth work too."
    flourishes: "Succeed, and you describe how it went. Every full 2 over 9 adds a <b>flourish</b>: one more detail that goes your way. With a flourish you may !cede half for 1 Motivation, or !cede all for 2, and the GM adds a complication."
    motivation: "<b>Motivation</b> starts as the mean of your six stats. After a check, a point buys !motivate reroll, which keeps the higher face, or !motivate ignore, which lifts its penalties. If a friend has none you can pay for them: !motivate reroll for WHO, and how you help."
    harm: "Harm takes your <b>Scratches</b>, then your <b>Injuries</b>. With both gone you are out until the next scene. Death is only ever your own choice: !lastact gives you parting words, and a last deed whose die starts at 10."

  campaign:
    called: "The campaign is <b>{name}</b>."
    others: "This is a new campaign; !table list has your others."
    list: "Campaigns here: {campaigns}. !table open NAME goes on with one."
    listed: "{name} ({kind}, GM {gm})"
    unknown: "No campaign here is called “{name}”. !table list shows them, and !table open spellpunk NAME or !table open checks NAME begins one."
    taken: "“{name}” is taken, by another campaign or kind of table. !table list shows them."
    too_many: "A GM has at most {most} campaigns in a room. !table delete NAME removes one."
    close_first: "That campaign is open. !table close comes first."
    delete_question: "This deletes “{name}” for good, with its sheets and its journal."
    deleted: "The campaign “{name}” is deleted."
  ref:
    deleted: "deleted a campaign of {gm}'s in {room}"
  character:
    of: "{name} ({player})"
    named: "{player} plays <b>{name}</b>."
    unnamed: "{player}'s character has no name of its own now."
    renamed: "{old} is now <b>{name}</b>."
    stand_in: "{gm} plays {name}."
  npc:
    none: "You have no characters yet. !npc NAME moxy 3 makes one."
    unknown: "None of your characters is called “{word}”. !npc list shows them."
    copied: "Copied from {name}: {names}."
    hidden: " (hidden)"
  party:
    whole: "{members}."
    member: "{name}: {facts}"
    motivation: "Motivation {count}"
    unhurt: "unhurt"
  order:
    set: "Turn order: {names}."
    shown: "Turn order: {names}. It is round {round}, and {name} is up."
    up: "Round {round}: {name} is up."
    "off": "There is no turn order any more."
  count:
    roll: {one: "1 roll", many: "{count} rolls"}

  journal:
    kept: "That's in the journal."
    too_long: "The journal takes {most} characters at a time. Say it in two."
    night: "Night {night}, {day}"
    someone: "someone"
    success: ", a success"
    failure: ", a failure"
    tie: ", a tie"
    scene: "Scene {count}{aside}."
    check: "{name}{aside} tried {skill}: {result}{flourishes}."
    group: "{name}{aside} tried {skill} with the group: {result}{flourishes}."
    contest: "{name}{aside} tried {skill} in a contest: {result}{flourishes}."
    motivation: "Motivation{aside} made {name}'s {skill} {result}{flourishes}."
    cede: "{name}{aside} ceded, for {count} Motivation."
    flourish: "{name}: “{words}”"
    note: "{author} noted: “{words}”"
    hurt: "{name} took {count} harm{aside}."
    out: "{name} went out{aside}."
    death: "{name} died{aside}, trying {skill}: {result}."
    unrolled_death: "{name} died{aside}."
    montage: "There was a montage{aside}."
    end: "The game session ended{aside}."
  file:
    no_decker: "No decker here is called {name}. Change the handle, or have them play here first."
    row: "its line {row}: {reason}"
  recap:
    head: "<b>{campaign}</b>, night {night} of {nights} ({day}): {rolls}."
    scenes: "Scenes: {titles}."
    earlier: "Before that: !table recap {night}"
    best: "Best check: {check}"
    nothing: "The journal has nothing for that yet. Scenes, checks and each !note go into it."
    which: "Name a game night from 1 to {nights}, or none for the latest."

  # Each is followed by the offer to !confirm.
  doubt:
    all: "{questions}"
    untrained: "“{word}” isn't on the sheet, so it would add nothing. If you meant {skill}, say it again with that."
    new_skill: "“{word}” would be a new skill. If you meant {skill}, say it again with that."
    long_name: "That would give {name} the skill “{skill}”. If the name is longer, say it again with the name in double quotes."
    new_npc: "That would make a new character called {name}, with a blank sheet."
    overheard: "Your words would be told in {room}."
    public: "A player's check is told in {room}; only !roll is private."
    reveals: "That is told in {room}, and shows them {names}."
    journal_is_open: "Every player can read the journal."

  # Each follows "What follows the colon is only words, so".
  would:
    roll: "I would roll just {dice}"
    check: "the check would be {check}{spends}"
    as_called: "as it was called"
    spend_style: ", with a Style Point"
    spend_coin: ", with the Comeback Coin"
    be_for: "it would be for {names}"
    give: "{whom}: {amount} {gift}"
    end: "the session would end, and {count} would keep their Style Points"
    scene: "this scene would end, and they would be the next one's title"
    pass: "the turn would go to whoever is next in the order"
    be_named: "they would be the campaign's name"

  throw:
    several: "{name}{words} rolls {sums}."
    one: "{sum} = <b>{total}</b>"
    dropped: "dropped {faces}"
    success: "{count} success ({dice}: {faces})"
    successes: "{count} successes ({dice}: {faces})"
    rounded: ", rounded down"
  notation:
    unknown: "“{word}” looks like part of the roll, and I can't roll it. !help roll shows what I can; a comment can go after #."
    comment: "I can't tell whether the words after “{word}” are part of the roll. If they are a comment, put a colon before them."
    two_ways: "Dice bots disagree on “{word}”, so I won't guess. These are clear: ro<=2, 5d10>=7, d20 adv, 2d6*3 to multiply, 5d10! to explode, 3x 2d6 to repeat, and d20+5 vs 15."
    joined: "I can't tell whether “{word}” changes the sum. If it should, put a space before the sign; if not, put # before your comment."
    which_dice: "I can't tell which die “{word}” is for. Put it on its dice, as in 2d20kh1+d4."
    keeps: "“{word}” keeps no dice, or more than it rolls."
    endless: "“{word}” would never stop rolling."
    by_zero: "That came to a division by zero."
    too_large: "That came to more than I can count."
    plain_dice: "A table's dice are only added and subtracted, as in 2d6+1, so “{word}” won't do. !roll takes the rest."

  "no":
    no_order: "There's no turn order. The GM sets one with !order WHO WHO…"
    not_up: "That's for the GM, {gm}, or for whoever is up."
    nobody_able: "Everyone in that turn order is out."
    name_taken: "Another character here has that name."
  unable:
    worn: "{name} is hurt or has spent Motivation, so only the GM can drop the sheet or change how much harm it takes."
    not_in_order: "{name} is not in the turn order."
    own_death: "Only {name}'s own player can choose their death."
  range:
    copies: "I make from {low} to {high} copies at a time."
    order: "A turn order has at most {high} members."
    repeats: "I make from {low} to {high} rolls at a time."
    depth: "Brackets go at most {high} deep."
    terms: "A roll has at most {high} terms."
    extra_dice: "Explosions and rerolls added more than {high} dice, so I stopped."
  bad:
    signed: "{name} is {now} now. To change it by that much, write “{change}”; to set it, “{set}”."
    dash: "I can't tell a dash from a minus there. Write “{plain}” or “{minus}”."
    entry_twice: "{name} is given twice. Say which you mean."
    one_coin: "There is only one Comeback Coin, so name one player."
    no_words: "That needs some words that I can repeat."
    two_characters: "Two characters are called {name}. Say npc:{name} for yours, or the player's handle."
    which_copy: "I can't tell whether the number in “{word}” is part of the name. Write a copy without the space, as in Goon2, and a target after “vs”."

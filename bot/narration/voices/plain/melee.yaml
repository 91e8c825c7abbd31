help:
  ref_tourney_end: "{usage} rings a melee's bell now, or makes this round the last of a Swiss. Matches under way count, and any final follows."
  ref_tourney_extend: "{usage} 5m adds time to a melee."
  ref_tourney_rounds: "{usage} changes how many rounds a Swiss has, also while it runs."
  ref_tourney_final: "{usage} ends a Swiss with a match between its top two. Add off to go without."

ref:
  tourney_ended: "called time on {tourney}"
  tourney_extended: "added {time} to {tourney}, which now has {left} to run"
  tourney_planned: "changed {tourney}: {plan}"

melee:
  stage: Melee
  length: "for {time}"
  started: "<b>The melee is on{time}.</b> Whoever is free is paired at once: just answer when I call your name. You can !tourney join or !tourney leave at any time."
  for: ", for {time}"
  final: "<b>The final:</b> {first} against {second}."
  joined: "{name} is in the melee, and is paired when someone is free."
  back: "{name} is back in the melee."
  unearned: "No points for {winner} against {loser}: it was too short or too uneven to be a fight."
  unplayed: "{both} did not play, so nobody scores."
  set_aside: "{names}: you are set aside until you next say something."
  barred: "{name}: your last {count} matches ended with no real fight, so you are paired no more. You keep your points, and an operator can bring you back with !ref tourney add {name}."
  banned_stays: "{name} is not paired while the ban lasts, but keeps their place in the standings. To take them out: !ref tourney drop {name}."
  bell: "<b>The bell!</b> No new match starts."
  after_bell: "Those under way count, and then the top two play the final."
  time_left: "Time to the bell: {time}."
  is_on: "A melee is on."
  rung: "The bell has gone."
  you_wait: "You are paired as soon as someone is free."
  you_aside: "You were set aside, and keep your points."
  you_may_join: "Say !tourney join to play."
  only_length: "Only a melee has a length. To start later, write: in {time}."
  bad_length: "A melee runs for 1m to 3h, as in: !ref tourney open melee 20m. It has no rounds, and cannot be slow."

estimate:
  melee: "From its start, expect about {time}, with the last matches and the final."
  rounds: "At this network's pace, expect about {sizes}."
  size: "{time} with up to {count} entrants"

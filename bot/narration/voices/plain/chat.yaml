command:
  typed: "!{command}"
  relayed: "That answer is private, and I can't reach you in private through a relay."
  too_many_lines: "I read at most {most} commands in one message, so I stopped there."
  which_action: "“{word}” could be {choices}. Say more of it."
  no_progress: "We seem to be talking past each other, so I'll answer only commands for a while. Try !help."

grammar:
  question: "Do you mean <code>!{command}</code>{words}? What follows the colon is only words{effect}. Say !yes to go ahead.{near}"
  effect: ", so {effect}"
  near: " If you meant “{near}”, say it again."
  near_miss: "There's no “{word}”. Did you mean {near}?"
  which: "“{word}” could be {choices}. Say more of it."

answer:
  which: "Which do you mean? Say {choices}."
  nothing: "Nothing is waiting for your answer."
  nothing_to_join: "There's nothing to join just now. Make a !challenge of your own, or !practice."
  only_yes: "Say just !yes to go ahead as it is, or give the command again."
  dropped: "All right, I won't."

guide:
  command: "Usage: {help}"

help:
  "no": "{usage} turns down what is waiting on you: my question, or a challenge. !yes takes it up."
  join: "{usage} enters the tournament's sign-up, or takes an open challenge."

decker:
  own_rung: " … {rank}. {name} {rp}"
  top_limit: " (I list at most {most}.)"

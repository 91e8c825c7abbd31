challenge:
  would_answer: "it would be for whichever challenge is waiting"
  would_be: "the duel would be {terms}"
  talk: " {name} says: “{words}”"
  still_waiting: "Your challenge to {name} is still waiting for an answer."
  unwanted: "{name} isn't taking a challenge from you just now. Try someone else, or !practice."
  opponent_forgotten: "Your last opponent has left the game for good. !challenge someone else."
  no_rematch: "You've finished no duel here yet. Start with !challenge or !practice."

block:
  added: "{name} can't challenge you or take your open challenges, and won't be told why. !unblock {name} undoes it."
  removed: "{name} can challenge you again."
  not_blocked: "You haven't blocked {name}."
  yourself: "You can't block yourself."
  too_many: "You can block at most {most} deckers. !block lists them, and !unblock WHO frees a place."
  list: "Blocked ({count}): {names}."
  none: "You've blocked nobody. !block WHO stops someone's challenges."
  noted: "Noted."

reading:
  bare_opening: "Which stats are those? An opening bid names Style and one other. For example: <code>{example}</code>"
  bare_count: "Which stats are those? Give {count} numbers, in the order {stats}, or name them. For example: <code>{example}</code>"
  no_build: "You have no earlier build to repeat. Say <code>{bid} auto</code> to let the house choose, or for example: <code>{example}</code>"

due:
  accept: "{what} is waiting for you: say !accept to begin."
  bid: "I'm waiting for your bid. Say <code>{bid} auto</code> to let the house choose, or for example: <code>{example}</code>"
  turn: "It's your turn. You can {actions}."

stakes:
  relayed: "Friendly, as one of them plays through a relay."

prompt:
  relayed: "{prompt}, here in the room{clock}."

replay:
  relayed: "Duel #{number}: {result}{link}"

help:
  rematch: "{usage} challenges your last opponent again, on the same terms."
  block: "{usage} stops their challenges to you, and they aren't told: send it in private. Alone, it lists whom you've blocked."
  unblock: "{usage} lets them challenge you again."

ref:
  attach_relayed: "{name} speaks through a relay, so can't be given another's decker."

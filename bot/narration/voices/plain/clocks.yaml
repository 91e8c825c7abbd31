# Prompts by the other route, and clocks that run out.

prompt:
  blocked: "{name}, my private messages aren't reaching you."
  invited: "{name}, I've invited you to a private room."
  delayed: "{name}, the server's limits are holding up my private message to you."
  sealed: "Send me a private message, such as status, or say !bid auto here."

room_prompt:
  opening: "{name}, you have <b>{left}</b>: bid Style ({style}) and one other stat first{clock}. For example: {example}"
  whole: "{name}, you have <b>{left}</b> for all four stats{clock}. For example: {example}"
  closing: "{name}, you have <b>{left}</b> left for {stats}{clock}. For example: {example}"

clock:
  send_it_here: "If you did answer, it never reached me. You can send it here: {example}"
  attack_for: "{name} missed the turn, so I attack for them."
  you_missed: "{name}, you missed a turn in duel #{number}, so I made an Attack for you. A second miss in a row loses the duel. If your lines are being dropped, send your moves here: !attack"
  waiting_for: "{name}, I'm still waiting for you. {how}"
  missed_bid: "No bid has reached me from {names}, so I ask once more."
  bid_for: "{name} is here but has not bid, so I bid for them."

lag:
  waiting: "{name}, your time is up, but your server may be lagging. I'll wait for word from it, {time} at most."
  dropped: "{name}, your time is up, but the server may have dropped your answer. Send it again, in private or in the room: I'll wait {time} at most."

challenge:
  last_call: "Last call for {names}: say !accept within {time}, or lose your match."
  accept_here: "You can say it here."
  accepted: "Accepted. Your match starts once you have both said so."

proof:
  offer: "Check the dice: !proof {number}."
  lost: "Duel #{number} was aborted when I was restored from a backup, which holds no dice secrets."
  live: "Duel #{number}, dice commitment {commitment}. The secret is told once the duel is over."
  over: "{secret} Its SHA-256 is the commitment, {commitment}."
  none: "You have had no duel here. For someone else's, say !proof NUMBER."

help:
  proof: "{usage}: a duel's whole dice commitment, and its secret once it is over. With no number, your latest duel."

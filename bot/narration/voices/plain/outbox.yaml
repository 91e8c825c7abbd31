outbox:
  filtered_for: "{names}: the network refused my message to you. Ask me for status."
  filtered_answer: "{name}: the network refused my answer. Ask me in private."
  filtered: "The network refused a message of mine. If you are playing, ask me for status."

guide:
  more: "!help {guide} lists the commands."

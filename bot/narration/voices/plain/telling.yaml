telling:
  commitment: "Dice commitment {commitment}."
  over: "{names}:< | the duel is over.\n>"
  private: "{names}: duel #{number}, in private."
  moved: "{names}: duel #{number} goes on in private, as the room is busy. You can move from there."
  thread: "It goes on in this message's thread."
  featured: "<b>Featured:</b> duel #{number}, {challenger} vs {defender}. For another, !watch WHO."

watch:
  started: "You are watching duel #{number}, {challenger} vs {defender}, in private. !unwatch stops it."
  stopped: "You are no longer watching duel #{number}."
  none: "You aren't watching a duel. Pick one with !watch WHO."
  own: "That is your own duel, which you are told whole."
  in_room: "Duel #{number} is told in {room}, marked #{number}."
  in_thread: "Duel #{number} is told in {room}, in its own thread."
  full: "I can't spare the lines for another watcher just now. !status {number} shows how it stands.{link}"

help:
  watch: "{usage} follows a duel that is told in private, by a decker's name or its number."
  unwatch: "{usage} stops following a duel."
  ref_feature: "{usage} has the room hear that duel, while it is too crowded to hear them all."

ref:
  featured: "featured {duel}"
  slow_feature: "A slow duel is always told in the room."

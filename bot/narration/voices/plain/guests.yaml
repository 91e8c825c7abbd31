guest:
  welcome_back: "Welcome back. You are {name} again, with your games and entries."
  still_there: "{nick} has joined from your address, and may be you on a new connection. If you are still here, say anything within {time}, or they get your decker."
  checking: "{name} may be a player who is still connected under another nick, so I'm checking whether that connection is dead. It takes half a minute, and no game is lost meanwhile."
  take_nick: "Nothing here is waiting for you. But if you are {name} and were cut off, take your nick again (/nick {nick}), or ask an operator to say {attach}"
  ask_operator: "Nothing here is waiting for you. But if you are {name} and were cut off, ask an operator to say {attach}"

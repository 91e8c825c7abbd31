edit:
  stands: "That command has already acted, so it stands. An edit can't change it."

spoiler:
  refused: "That has a spoiler in it, so I've done nothing: I would have to repeat it here. To bid in secret, send it to me in a private chat."

unreadable:
  withheld: "Your client withheld the key to that message, so I can't read it. Check that it hasn't blocked my device, and send it again."
  unverified: "Your client sends keys only to verified devices, so I can't read that. Verify me, or turn that setting off for this room, and send it again."
  unknown_device: "That message's key came from no device that your server lists for you, so I didn't obey it. Please send it again."
  plain: "That came unencrypted in an encrypted room, so anyone's server could have written it, and I didn't obey it. Please send it encrypted."

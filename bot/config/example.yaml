# Netduel's config. Only `networks` and `arenas` are required.
# Check it with `netduel check`, and try its logins with `netduel check --connect`.
# "${NAME}" is read from the environment. Quote anything with a # or an @ in it.

# Where the database and the Matrix keys are kept. Default: your user data folder.
# data: /var/lib/netduel

networks:
  net:
    type: irc
    url: ircs://irc.example.net:6697    # irc:// is plain text
    nick: Netduel
    # People with no services account: auto, rated, friendly or refused.
    guests: auto
    # sasl: {account: netduel, password: "${IRC_PASSWORD}"}
    # channel_keys: {"#netduel": "${CHANNEL_KEY}"}
    # One line a second is safe on most networks.
    throttle: {per_second: 1, burst: 5, commands_per_minute: 30}

  # home:
  #   type: matrix
  #   url: https://matrix.example.org
  #   user: "@netduel:example.org"
  #   password: "${MATRIX_PASSWORD}"    # or password_file, or access_token

# An arena is a set of rooms, on any networks, that share a ladder and a ruleset.
arenas:
  main:
    rooms: ["net/#netduel"]             # add "home/#netduel:example.org" for Matrix
    # standard is the game as published, with two caps against RP farming. written has no caps, and
    # league evens the budgets. Options go over any of them: {preset: league, style_cap: 75}
    rules: standard
    clocks: {challenge: 5m, bid: 3m, turn: 2m, grace: 2m}
    voice: street                       # or plain, or a voice file of your own
    # max_duels_per_room: 3             # unset, a tournament has all that the network can carry
    # Channel ops and Matrix moderators are operators already. Admins can also close seasons.
    # admins: ["net/some-account", "home/@someone:example.org"]
    # ignore: ["home/@irc_*"]           # bridges and other bots

# A read-only site with the ladder, live duels and replays.
# web: {listen: "127.0.0.1:8080", public_url: "https://duels.example.org"}

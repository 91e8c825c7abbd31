# The keys of the first release. It is only ever read, and never edited.
data: data
networks:
  net:
    type: irc
    was: old-net
    url: ircs://irc.example.net:6697
    nick: Referee
    guests: friendly
    password: example
    tls_ca: config-1.yaml
    tls_cert: config-1.yaml
    sasl: {account: netduel, password: example}
    nickserv: {account: netduel, password: example}
    channel_keys: {"#netduel": example}
    throttle: {per_second: 0.5, burst: 4, commands_per_minute: 20}
  home:
    type: matrix
    url: https://matrix.example.org
    user: "@netduel:example.org"
    password: example
    access_token: example
    encryption: true
    throttle: false
arenas:
  main:
    was: old-arena
    rooms: ["net/#netduel", "home/#netduel:example.org"]
    rules:
      preset: league
      bidding: sealed
      equal_budgets: false
      style_cap: none
      pose_rp_cap: 500
      turn_limit: 80
      rated_per_pair_per_day: 2
    clocks: {challenge: 5m, bid: 90, turn: 1m30s, grace: 2m}
    voice: plain
    max_duels_per_room: 2
    admins: ["net/some-account", "home/@someone:example.org"]
    ignore: ["home/@irc_*"]
web: {listen: "127.0.0.1:8080", public_url: "https://duels.example.org"}

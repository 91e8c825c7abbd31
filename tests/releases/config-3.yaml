# The keys that the third release added. It is only ever read, and never edited.
networks:
  net:
    type: irc
    url: irc://irc.example.net:6667
    nickserv: {account: netduel, password: example}
    allow_plain_password: true
arenas:
  main:
    rooms: ["net/#netduel"]
    rules: {preset: standard, table_stakes: false}
    clocks: {match_call: 2m, match_bid: 90s, match_turn: 1m}
    all_in_room: true
    public: true

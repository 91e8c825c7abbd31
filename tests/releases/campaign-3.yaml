# A Netduel campaign, for netduel import. It is the GM's: it holds hidden characters.
campaign: Neon Rain
format: 1
kind: spellpunk
room: net/#side
gm: Host
scene: 2
options:
  open_checks: true
  style_points: false
  comeback_coin: false
  style_level: 20
  coin_margin: 20
  bonus: 5
players:
- player: Pip
  name: Kit Marlowe
  sheet:
    avoirdupois: 2
    rapidity: 4
    gymnastics: 2
  acting:
    skill: gymnastics
    uses: 1
characters:
- name: Goon
  sheet:
    avoirdupois: 1
    sport: 2
- name: Cook
  hidden: true
  sheet:
    moxy: 3
journal: |
  night,time,topic,author,player,name,named_by,skill,total,target,count,words
  1,2027-01-15T08:00:00Z,scene,Host,,,,,,,2,The Noodle Bar
  1,2027-01-15T08:00:00Z,check,Pip,Pip,Kit Marlowe,Pip,gymnastics,13,9,2,over the counter
  1,2027-01-15T08:00:00Z,note,Pip,,,,,,,0,"the cook, it seems, has a key"

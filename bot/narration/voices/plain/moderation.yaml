# Taking words and people out of the record.

ref:
  would_sanction: "it would hold for {name}{length}"
  renamed: "changed a decker's handle to {new}, everywhere"
  renamed_from: "renamed {old} to {new}"
  unlocked: "let {name} choose a handle again"
  not_locked: "{name} can change their handle already."
  redacted: "removed all that {name} has written here"
  redacted_duel: "removed the players' own words from duel #{number}"
  muted: "muted {name}{length}: they play on, and I pass on none of their words"
  unmuted: "unmuted {name}"
  not_muted: "{name} is not muted."
  muted_by_ban: "{name} is muted by a ban. !ref unban lifts both."
  not_of_this_arena: "{name} has never played in this arena."
  merge_question: "{question} !ref unmerge can undo this."
  merge_terms: "This merges {other} into {name}. RP is never added up. {stakes}"
  merged: "merged {other} into {name}"
  unmerged: "parted {other} from {name} again"
  not_merged: "{name} is not linked or merged with anyone."
  unmerge_busy: "{name} has a challenge waiting. Try again once that is over."
  with_host: ", with every guest at their host"
  not_a_guest: "{name} is not a guest, so their ban holds on every host already."
  host_question: "That would also ban everyone else who is a guest at their host. Here now ({count}): {names}."
  listed_ban: "{name} (Hidden:{number}) is banned{length}{reason}"
  listed_mute: "{name} is muted{length}{reason}"
  more_bans: "More: !ref bans {page}"
  no_bans: "Nobody is banned or muted here."

table:
  both_seated: "Both deckers sit at the campaign “{campaign}”, so making them one could not be undone. One of them must drop their sheet, or hand the table on, first."

handle:
  locked: "An operator chose your handle, so only an operator can change it."

decker:
  muted: "I take no words of yours here for now: you are muted, you cannot speak in the room, or flourishes are off."

forget:
  in_private: "Say !forget to me in private."
  nothing: "I have stored nothing about you."
  queued: "You are in the queue for a game: !withdraw first."
  just_linked: "This decker was linked less than a day ago, and is not yours alone to remove yet. Wait, or !unlink first."
  sanctioned: "Not while you are banned or muted. Ask an operator."
  question: "This removes your identities, the handle {name}, your words and your sheets, for good. Your duels stay, under no name. If you play again within a day, you get that decker back, with its RP."
  done: "Done: I have forgotten you. Earlier backups may still name you."

help:
  forget: "{usage}, in private, removes your identities, handle and words, after you confirm."
  ref_rename: "{usage} changes a handle everywhere, past duels included, and locks it."
  ref_unlock: "{usage} lets a renamed decker use !handle again."
  ref_redact: "{usage} removes the players' words from a duel, or all that a decker has written here."
  ref_mute: "{usage}: they play on, and their words are not passed on or stored. A length needs its unit."
  ref_bans: "{usage} lists the bans and mutes in force, in private."
  unlink: "{usage}, in private, undoes your decker's latest !link, after you confirm."
  ref_unmute: "{usage} lifts a mute."
  ref_merge: "{usage} makes two deckers one, as !link does. Admins only."
  ref_unmerge: "{usage} undoes the latest merge or link of that decker. Admins only."

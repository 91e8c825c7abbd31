// Rolls a record's dice again from its secret, and compares. Then offers the host's check of the rules.

import { hmac, sha256 } from "./sha256.js";

const SEATS = ["challenger", "defender"];
const STATS = ["armor", "chrome", "style", "wires"];
const ROLLED = ["attack", "moves", "trick", "taunt", "pose"];
const MOST_BYTES = 16 * 2 ** 20;
const MOST_SENT_BYTES = 2 ** 20;
const MOST_LISTED = 5;

class Fault extends Error {}

function need(holds, otherwise) {
  if (!holds) throw new Fault(otherwise);
}

const isHash = (text) => typeof text === "string" && /^[0-9a-f]{64}$/i.test(text);
const toHex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

function secretOf(record, announced) {
  need(record.dice, "it has no dice secret, so its rolls cannot be checked");
  const { secret, commitment } = record.dice;
  need(isHash(secret) && isHash(commitment), "its secret or its commitment is malformed");
  const bytes = secret.match(/../g).map((pair) => parseInt(pair, 16));
  const hash = toHex(sha256(bytes));
  need(hash === commitment.toLowerCase(), "the secret does not match the commitment");
  need(!announced || hash.startsWith(announced), "the commitment is not the one that the room was told");
  return bytes;
}

function face(secret, bids, number) {
  const [first, second] = SEATS.map((seat) => STATS.map((stat) => bids[seat][stat]).join(","));
  const digest = hmac(secret, new TextEncoder().encode(`${first};${second};${number}`));
  return digest.reduce((rest, byte) => (rest * 256 + byte) % 100, 0) + 1;
}

// Returns how many rolls there were.
function checkRecord(record, announced) {
  need(Array.isArray(record?.log), "it is not a duel record");
  need(record.format === 1, "its format is not one that this page knows");
  const secret = secretOf(record, announced);
  const bids = { challenger: {}, defender: {} };
  let rolls = 0;
  for (const [index, step] of record.log.entries()) {
    const at = `step ${index + 1}`;
    if (step?.action === "bid") {
      need(SEATS.includes(step.by) && step.stats, `${at} is a malformed bid`);
      for (const stat of STATS.filter((each) => Object.hasOwn(step.stats, each))) {
        need(Number.isInteger(step.stats[stat]), `${at} is a malformed bid`);
        need(!(stat in bids[step.by]), `${at} bids ${stat} a second time`);
        bids[step.by][stat] = step.stats[stat];
      }
    } else if (ROLLED.includes(step?.action)) {
      need(Array.isArray(step.rolls) && step.rolls.length === 2, `${at} lacks its two rolls`);
      for (const claimed of step.rolls) {
        const rolled = face(secret, bids, rolls++);
        const shown = JSON.stringify(claimed).slice(0, 20);
        need(claimed === rolled, `${at} has a roll of ${shown}, but the dice give ${rolled}`);
      }
    } else {
      need(typeof step?.action === "string" && !step.rolls, `${at} is malformed`);
    }
  }
  return rolls;
}

// One record, however it is laid out, or one to a line.
function recordsIn(text) {
  try {
    return [JSON.parse(text)];
  } catch {
    try {
      return text.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
    } catch {
      throw new Fault("it is not JSON or JSON Lines");
    }
  }
}

function line(look, words) {
  return Object.assign(document.createElement("p"), { className: look, textContent: words });
}

async function checkDice(text, announced) {
  const records = recordsIn(text);
  need(records.length, "it holds no record");
  let rolls = 0;
  for (const [index, record] of records.entries()) {
    try {
      rolls += checkRecord(record, announced);
    } catch (error) {
      if (records.length > 1) error.message = `in record ${index + 1}: ${error.message}`;
      throw error;
    }
    if (index % 100 === 99) await new Promise(setTimeout); // lets the page breathe
  }
  const secrets = records.length > 1 ? `each of ${records.length} secrets` : "the secret";
  const rest = rolls ? `and gives all ${counted(rolls, "roll")}` : "and no dice were rolled";
  const honest = `The dice, checked in your browser, are honest: ${secrets} matches its commitment, ${rest}.`;
  return { honest, claims: records.map(claim) };
}

// What a record says of itself, so that a verdict cannot be passed off as another duel's.
function claim(record) {
  const name = (seat) => String(record[seat]?.handle).slice(0, 40);
  const winner = record.result?.winner;
  const rp = SEATS.map((seat) => `${name(seat)} ${Number(record.result?.rp?.[seat]).toLocaleString("en")}`);
  return `It claims: duel #${record.id}, ${SEATS.includes(winner) ? `won by ${name(winner)}` : "no winner"}. `
    + `${record.rated ? `RP afterwards: ${rp.join(", ")}` : "Friendly"}. Commitment ${record.dice.commitment}.`;
}

function firstFew(look, lines) {
  const more = lines.length > MOST_LISTED ? [`And ${counted(lines.length - MOST_LISTED, "other")}.`] : [];
  return [...lines.slice(0, MOST_LISTED), ...more].map((words) => line(look, words));
}

// Green is for duels that the host has, and has as they were sent.
function sayHolds(say, honest, duels) {
  const told = (duel) => [duel.about, ...duel.notes].join(" ");
  const unknown = duels.filter((duel) => !duel.known);
  if (unknown.length) {
    const doubt = "The steps follow the rules, but this host has no such duel, so it may be invented or from another host:";
    return say("gold", line("", honest), line("", doubt), ...firstFew("", unknown.map(told)));
  }
  const noted = [...duels].sort((one, other) => other.notes.length - one.notes.length);
  const same = "✓ The steps follow the rules, and they, the winner and the RP are as in the host’s own record:";
  const rest = "The host is trusted for that. To check the host, compare the commitment and the result with your chat log.";
  say("good", line("", `✓ ${honest}`), line("", same), ...firstFew("", noted.map(told)), line("dim", rest));
}

// Honest dice say nothing of the winner or the RP, so nothing is green until the rules hold too.
function offerRules(say, { honest, claims }, text) {
  const dice = [line("", honest), ...firstFew("", claims)];
  const unchecked = line("gold", "Not checked yet: the rules, the winner and the RP. They could be forged.");
  if (new Blob([text]).size > MOST_SENT_BYTES) {
    return say("", ...dice, unchecked, line("", "It is over 1 MiB, so run netduel verify for those."));
  }
  const button = Object.assign(document.createElement("button"), { className: "button loud" });
  button.textContent = "Send it to the host";
  const offer = (...more) => say("", ...dice, unchecked, ...more, button);
  button.onclick = async () => {
    const sent = fetch(new URL("../api/verify", import.meta.url), { method: "POST", body: text });
    const verdict = await sent.then((response) => response.json()).catch(() => ({}));
    if (verdict.ok) {
      sayHolds(say, honest, verdict.duels);
    } else if (verdict.fault) {
      say("bad", line("", `✗ The host finds this record false: ${verdict.fault}.`));
    } else {
      offer(line("dim", verdict.error ?? "The host did not answer. Try again."));
    }
  };
  offer();
}

async function report(output, read, announced) {
  // A slow answer about an earlier file goes to an element that is off the page.
  const result = document.createElement("div");
  output.replaceChildren(result);
  const say = (look, ...lines) => {
    if (result.isConnected) output.className = `finding ${look}`;
    result.replaceChildren(...lines);
  };
  say("dim", line("", "Checking…"));
  try {
    const text = await read();
    offerRules(say, await checkDice(text, announced), text);
  } catch (error) {
    if (error instanceof Fault) say("bad", line("", `✗ The check failed: ${error.message}.`));
    else say("dim", line("", "The record could not be read. Try again."));
  }
}

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

// Brings to life whichever of the checks the page has.
export function offerChecks() {
  const find = (id) => document.getElementById(id);
  const [button, picker] = [find("check-dice"), find("record-file")];
  if (button) {
    button.hidden = false;
    button.onclick = () =>
      report(find("dice-verdict"), () => download(find("record").href), find("dice").dataset.commitment);
  }
  if (picker) {
    picker.parentElement.hidden = false;
    picker.onclick = () => (picker.value = ""); // so that the same file can be chosen again
    picker.onchange = () => {
      const [file] = picker.files;
      if (!file) return;
      report(find("file-verdict"), () => {
        need(file.size <= MOST_BYTES, "it is over 16 MiB, which is a job for netduel verify");
        return file.text();
      });
    };
  }
}

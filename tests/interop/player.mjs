// One player on matrix-js-sdk, set up as Element is: Rust crypto, cross-signed, lazy-loading.
// Orders come as JSON lines on stdin. Answers, and what the bot says, go to stdout.
import readline from "node:readline";
import * as sdk from "matrix-js-sdk";
import { OnlySignedDevicesIsolationMode } from "matrix-js-sdk/lib/crypto-api/index.js";
import { logger } from "matrix-js-sdk/lib/logger.js";

const { login, bot, strict } = JSON.parse(process.env.PLAYER);
const report = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const pause = () => new Promise((wake) => setTimeout(wake, 50));

logger.disableAll();
for (const level of ["log", "debug", "info", "warn", "trace"]) console[level] = () => {};
const quiet = { trace() {}, debug() {}, info() {}, warn() {}, error() {}, getChild: () => quiet };

const client = sdk.createClient({ ...login, logger: quiet });
await client.initRustCrypto({ useIndexedDB: false });
const crypto = client.getCrypto();
if (strict) crypto.setDeviceIsolationMode(new OnlySignedDevicesIsolationMode(false));

const events = [];
let arena, privateRoom;
let reading = Promise.resolve();

// In order: a message whose key is late holds back those after it.
async function read(event) {
  await client.decryptEventIfNeeded(event);
  for (let tries = 0; event.isDecryptionFailure() && tries < 400; tries++) await pause();
  if (event.getType() === "m.reaction") return; // the 👍 that the bot puts on a challenge
  events.push(event);
  report({ heard: event.getContent().body, private: event.getRoomId() !== arena });
  await client.sendReadReceipt(event, undefined, true);
}

client.on(sdk.ClientEvent.Event, (event) => {
  if (event.getSender() === bot && event.getRoomId() && !event.isState()) {
    reading = reading.then(() => read(event));
  }
});
client.on(sdk.RoomEvent.MyMembership, (room, membership) => {
  if (membership === "invite") setTimeout(() => client.joinRoom((privateRoom = room.roomId)), 100);
});
await client.startClient({ lazyLoadMembers: true, threadSupport: true });
while (!client.isInitialSyncComplete()) await pause();
await crypto.bootstrapCrossSigning({ authUploadDeviceSigningKeys: (send) => send(null) });

const orders = {
  async join({ alias }) {
    arena = (await client.joinRoom(alias)).roomId;
    while (!(await crypto.isEncryptionEnabledInRoom(arena))) await pause();
    await client.getRoom(arena).loadMembersIfNeeded(); // as opening the room does
    while (!(await crypto.userHasCrossSigningKeys(bot))) await pause();
  },
  async say({ words, privately }) {
    await client.sendTextMessage(privately ? privateRoom : arena, words);
  },
  // How the client shows each of the bot's messages.
  audit: () =>
    Promise.all(
      events.map(async (event) => ({
        encrypted: event.isEncrypted(),
        failure: event.decryptionFailureReason,
        shield: (await crypto.getEncryptionInfoForEvent(event))?.shieldColour,
        threaded: event.isRelation("m.thread") && Boolean(client.getRoom(arena).getThread(event.threadRootId)),
      })),
    ),
};
for await (const line of readline.createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  report({ done: (await orders[order.name](order)) ?? null });
}
process.exit();

// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers keep their own from pages on plain http.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
}

// The first 32 bits after the point of a root. Math.cbrt may differ between browsers.
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= scaled) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}

const START = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUNDS = PRIMES.map((prime) => rootBits(prime, 3n));
const BLOCK = 64;

const turn = (word, by) => (word >>> by) | (word << (32 - by));

function compress(state, view, offset) {
  const words = new Int32Array(64);
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    if (i < 16) {
      words[i] = view.getInt32(offset + 4 * i);
    } else {
      const [early, late] = [words[i - 15], words[i - 2]];
      words[i] =
        words[i - 16] + (turn(early, 7) ^ turn(early, 18) ^ (early >>> 3)) +
        words[i - 7] + (turn(late, 17) ^ turn(late, 19) ^ (late >>> 10));
    }
    const first =
      h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + words[i];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (state[i] + word) | 0);
}

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const view = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  view.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  let state = START;
  for (let offset = 0; offset < padded.length; offset += BLOCK) {
    state = compress(state, view, offset);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

// The key is no longer than a block, as a dice secret is.
export function hmac(key, bytes) {
  const masked = (mask) => Array.from({ length: BLOCK }, (_, i) => (key[i] ?? 0) ^ mask);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...bytes])]);
}

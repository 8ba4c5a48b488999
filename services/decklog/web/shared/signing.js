// A seat's own Ed25519 key. It is kept as its 32-byte seed in base64url, which is short enough for a link.

/** The last event that the sender has seen. @typedef {{ seq: number, hash: string }} Head */
/** `log` is the id of the game or tournament, and `body` the very text that is sent.
 * @typedef {Head & { log: string, seat: string, path: string, key: string, body: string }} Act */

const ED25519 = { name: "Ed25519" };
// WebCrypto takes a bare seed only inside a PKCS #8 envelope, which begins with these bytes (RFC 8410).
const ENVELOPE = [0x30, 0x2e, 0x02, 0x01, 0x00, 0x30, 0x05, 0x06, 0x03, 0x2b, 0x65, 0x70, 0x04, 0x22, 0x04, 0x20];

/** @param {ArrayBuffer | Uint8Array} bytes */
const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
const fromBase64url = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/** @param {string} secret */
const imported = async (secret) =>
  crypto.subtle.importKey("pkcs8", Uint8Array.of(...ENVELOPE, ...fromBase64url(secret)), ED25519, true, ["sign"]);

/** Makes a new key, or gives null where the browser can't sign: on plain HTTP, or before it had Ed25519. */
export async function newSecret() {
  try {
    const pair = /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey(ED25519, true, ["sign"]));
    return (await crypto.subtle.exportKey("jwk", pair.privateKey)).d ?? null;
  } catch {
    return null;
  }
}

/** The public key in hex, or null if the secret is mangled or this browser can't sign with it. @param {string} secret */
export async function publicKeyOf(secret) {
  try {
    return hex(fromBase64url((await crypto.subtle.exportKey("jwk", await imported(secret))).x ?? ""));
  } catch {
    return null;
  }
}

/** @param {string} text */
const digest = async (text) => hex(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));

/** @param {string} secret @param {string} text */
const sign = async (secret, text) =>
  hex(await crypto.subtle.sign(ED25519, await imported(secret), new TextEncoder().encode(text)));

/** An act's signature, in hex. @param {string} secret @param {Act} act */
export const signAct = async (secret, { log, seat, seq, hash, path, key, body }) =>
  sign(secret, `decklog/1 act ${log} ${seat} ${seq} ${hash} ${path} ${key} ${await digest(body)}`);

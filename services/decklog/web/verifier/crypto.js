// Hashes and signatures, by the browser's own WebCrypto.

const encoder = new TextEncoder();

/** @param {ArrayBuffer} buffer */
const hexOf = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {unknown} hex @param {number} length in bytes */
export function bytesOf(hex, length) {
  if (typeof hex !== "string" || hex.length !== 2 * length || /[^0-9a-f]/i.test(hex)) return null;
  return Uint8Array.from({ length }, (_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));
}

/** @param {string | Uint8Array<ArrayBuffer>} content */
export const sha256 = async (content) =>
  hexOf(await crypto.subtle.digest("SHA-256", typeof content === "string" ? encoder.encode(content) : content));

/** @param {Uint8Array<ArrayBuffer>} secret @param {string} text */
export async function hmac(secret, text) {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, encoder.encode(text)));
}

/** Whether that Ed25519 key made that signature. @param {unknown} key @param {string} text @param {unknown} signature */
export async function signedBy(key, text, signature) {
  const [keyBytes, signatureBytes] = [bytesOf(key, 32), bytesOf(signature, 64)];
  if (!keyBytes || !signatureBytes) return false;
  try {
    const imported = await crypto.subtle.importKey("raw", keyBytes, "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", imported, signatureBytes, encoder.encode(text));
  } catch {
    return false;
  }
}

// Test 1 of RFC 8032, section 7.1: a signature of the empty message.
const KNOWN_KEY = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a";
const KNOWN_SIGNATURE =
  "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155" +
  "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b";

/** Browsers withhold all of WebCrypto on plain HTTP, and older ones lack Ed25519.
 * @typedef {{ hashes: boolean, signatures: boolean }} Abilities
 * @returns {Promise<Abilities>} */
export async function abilities() {
  const hashes = Boolean(globalThis.crypto?.subtle);
  return { hashes, signatures: hashes && (await signedBy(KNOWN_KEY, "", KNOWN_SIGNATURE)) };
}

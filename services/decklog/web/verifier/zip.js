// Reading a zip's files one at a time, with the browser's own Deflate.
import { Unreadable } from "./reading.js";

/** @typedef {{ name: string, read: () => Promise<Uint8Array> }} Packed */

const LARGEST = 128 * 2 ** 20;
const [END_OF_DIRECTORY, ENTRY] = [0x06054b50, 0x02014b50];
const damaged = () => new Unreadable("This zip is damaged or cut off.");

/** @param {Blob} blob @param {number} start @param {number} [end] */
const viewOf = async (blob, start, end) => new DataView(await blob.slice(start, end).arrayBuffer());

/** @param {Blob} file */
export const isZip = async (file) => (await file.slice(0, 2).text()) === "PK";

/** It stops at the size that the directory gave, so a small file can't unpack to a huge one.
 * @param {Blob} packed @param {number} size */
async function inflated(packed, size) {
  let inflater;
  try {
    inflater = new DecompressionStream("deflate-raw");
  } catch {
    throw new Unreadable("This browser can't unpack a zip. Use a newer one, or decklog audit.");
  }
  const [reader, bytes] = [packed.stream().pipeThrough(inflater).getReader(), new Uint8Array(size)];
  try {
    for (let filled = 0; ; ) {
      const { done, value } = await reader.read();
      if (done) return bytes.subarray(0, filled);
      bytes.set(value, filled);
      filled += value.length;
    }
  } catch {
    throw damaged();
  }
}

/** @param {Blob} file @param {DataView} directory @param {number} at where the entry begins */
async function unpacked(file, directory, at) {
  const [locked, method] = [directory.getUint16(at + 8, true) & 1, directory.getUint16(at + 10, true)];
  const [packedSize, size, header] = [20, 24, 42].map((offset) => directory.getUint32(at + offset, true));
  if (locked || ![0, 8].includes(method))
    throw new Unreadable("This zip has a password, or is not packed with Deflate.");
  if (Math.max(size, packedSize) > LARGEST) throw new Unreadable("A file in this zip is over 128 MiB.");
  const local = await viewOf(file, header, header + 30);
  if (local.byteLength < 30) throw damaged();
  const start = header + 30 + local.getUint16(26, true) + local.getUint16(28, true);
  const content = file.slice(start, start + packedSize);
  return method ? inflated(content, size) : new Uint8Array(await content.arrayBuffer());
}

/** @param {Blob} file @returns {Promise<Packed[]>} */
export async function filesIn(file) {
  const tail = await viewOf(file, Math.max(0, file.size - 2 ** 16 - 22));
  let end = tail.byteLength - 22;
  while (end >= 0 && tail.getUint32(end, true) !== END_OF_DIRECTORY) end -= 1;
  if (end < 0) throw damaged();
  const start = tail.getUint32(end + 16, true);
  const directory = await viewOf(file, start, start + tail.getUint32(end + 12, true));
  const files = [];
  for (let at = 0; at < directory.byteLength; ) {
    if (at + 46 > directory.byteLength || directory.getUint32(at, true) !== ENTRY) throw damaged();
    const [entry, lengths] = [at, [28, 30, 32].map((offset) => directory.getUint16(at + offset, true))];
    const name = new TextDecoder().decode(directory.buffer.slice(at + 46, at + 46 + lengths[0]));
    files.push({ name: name.replace(/\\/g, "/"), read: () => unpacked(file, directory, entry) });
    at += 46 + lengths[0] + lengths[1] + lengths[2];
  }
  if (files.length !== tail.getUint16(end + 10, true)) throw damaged();
  return files;
}

// Follows a game live, and checks its chain and every server die for itself. Node 18 or later, no packages.
//
//   node examples/watch.mjs 'http://127.0.0.1:8000/games/GAME#token=TOKEN'
import { createHash, createHmac } from "node:crypto";

const [page, fragment] = process.argv[2].split("#");
const token = new URLSearchParams(fragment).get("token");
const sha256 = (data) => createHash("sha256").update(data).digest("hex");

// RFC 8785, for a log that has no floats and only ASCII keys.
const canonical = (value) =>
  Array.isArray(value) ? `[${value.map(canonical)}]`
  : value && typeof value === "object" ? `{${Object.keys(value).sort().map((key) => `"${key}":${canonical(value[key])}`)}}`
  : JSON.stringify(value);

function* bytesOf(seed, requestId) {
  for (let block = 0; ; block++) yield* createHmac("sha256", seed).update(`${requestId}:${block}`).digest();
}

function face(bytes, die) {
  if (die === "average") return [2, 3, 3, 4, 4, 5][face(bytes, "d6") - 1];
  const sides = Number(die.slice(1));
  const byte = bytes.next().value;
  return byte < 256 - (256 % sides) ? (byte % sides) + 1 : face(bytes, die);
}

let head = "0".repeat(64), seen = 0, checked = 0, commitment, requestId, bytes;

function check({ hash, ...event }) {
  const { seq, type, data } = event;
  const insist = (truth, fault) => {
    if (truth) return;
    console.error(`Event ${seq}: ${fault}`);
    process.exit(1);
  };
  head = sha256(head + (type === "Withheld" ? event.digest : sha256(canonical(event))));
  insist(seq === ++seen && hash === head, "the chain is broken");

  if (type === "OrderGiven") [requestId, bytes] = [data.request_id, null];
  // Another seat's secret order hides its request id until SeedRevealed repeats it.
  if (type === "Withheld") requestId = null;
  if (type === "SeedRevealed") {
    const seed = Buffer.from(data.seed, "hex");
    insist(sha256(seed) === commitment, "this is not the seed that was promised");
    insist(data.request_id === (requestId ?? data.request_id), "this is not the order's request id");
    bytes = bytesOf(seed, data.witness ? `${data.request_id}:${data.witness.signature}` : data.request_id);
  }
  if (["GameCreated", "SeedRevealed", "SeedsRetired"].includes(type)) commitment = data.commitment;
  if (type === "DiceRolled" && data.source === "server") {
    insist(bytes && data.faces.every((shown) => shown === face(bytes, data.die)), "the seed gives other faces");
    checked += data.faces.length;
    console.log(`${data.purpose}: ${data.faces.join(" ")}`);
  }
  if (type === "GameEnded") {
    console.log(`${data.result.summary} All ${checked} server dice were the promised ones.`);
    process.exit(0);
  }
}

for (;;) {
  try {
    const headers = { Authorization: `Bearer ${token}`, "Last-Event-ID": seen };
    const answer = await fetch(`${page.replace("/games/", "/v1/games/")}/stream`, { headers });
    if ([401, 404].includes(answer.status)) {
      console.error((await answer.json()).detail);
      process.exit(2);
    }
    let rest = "";
    for await (const text of answer.body.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const line of lines) if (line.startsWith("data: ")) check(JSON.parse(line.slice(6)));
    }
  } catch (error) {
    console.error(`${error.message}; trying again.`);
  }
  await new Promise((resolve) => setTimeout(resolve, 1000));
}

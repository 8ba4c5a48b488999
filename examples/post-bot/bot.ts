// Plays many games by post at once, on one stream and with two calls an order.
//
//     npm install && npm run build
//     node dist/bot.js http://127.0.0.1:8000 ORGANISER_KEY 10
//
// It opens that many games against the built-in player, with a day a move, and plays the British in each. It gives
// the suggested order. To write a better player, change `choose`.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import createClient from "openapi-fetch";
import type { components, paths } from "./decklog.js";

type Schemas = components["schemas"];
type Game = { token: string; seq: number; myMove: boolean; busy: boolean };

const [baseUrl, key, count = "10"] = process.argv.slice(2);
const SIDE = "british";
const games = new Map<string, Game>();
const decklog = createClient<paths>({ baseUrl, fetch: patiently });
const bearer = (token: string) => ({ Authorization: `Bearer ${token}` });
// Random, so that the server can't choose our dice.
const once = () => ({ "Idempotency-Key": randomUUID() });

/** A retry keeps its Idempotency-Key, so nothing is done twice. */
async function patiently(request: Request): Promise<Response> {
  for (let tries = 1; ; tries++) {
    const answer = await fetch(request.clone()).catch(() => null);
    if (answer && ![429, 503].includes(answer.status)) return answer;
    if (tries === 60) throw new Error(`No answer from ${baseUrl}.`);
    await sleep(1000);
  }
}

const choose = (choices: Schemas["Choices"]) => choices.suggested;

async function open(): Promise<void> {
  const clock = { seconds: 86_400, increment: 86_400 };
  const body = { ruleset: "vas", scenario: "river-plate", built_in: ["german"], clock };
  const { data, error } = await decklog.POST("/v1/games", { headers: bearer(key), params: { header: once() }, body });
  if (error) throw new Error(error.detail);
  games.set(data.id, { token: data.tokens.sides[SIDE], seq: 0, myMove: false, busy: false });
}

/** Both the feed and an order's answer say whose move it is. Whichever is later holds. */
function learn(game: Game, seq: number, waitingFor: string[]): void {
  if (seq > game.seq) Object.assign(game, { seq, myMove: waitingFor.includes(SIDE) });
}

async function play(id: string, game: Game): Promise<void> {
  const headers = bearer(game.token);
  game.busy = true;
  while (game.myMove) {
    game.myMove = false;
    const choices = await decklog.GET("/v1/games/{id}/choices", { headers, params: { path: { id } } });
    const order = choices.data && choose(choices.data);
    if (!order) continue;
    const body = { order, expected_seq: choices.data?.seq };
    const params = { path: { id }, header: once() };
    const { data, error } = await decklog.POST("/v1/games/{id}/orders", { headers, params, body });
    if (data) learn(game, data.receipt.seq, data.waiting_for);
    // A 409 means that the game has moved on, and the feed will say how.
    else if (error.status !== 409) throw new Error(error.detail);
  }
  game.busy = false;
}

function heard(summary: Schemas["GameSummary"]): void {
  const game = games.get(summary.id);
  if (!game) return;
  learn(game, summary.seq, summary.waiting_for);
  if (!game.busy) play(summary.id, game);
  if (!summary.result) return;
  console.log(`${summary.id}: ${summary.result.summary} Winner: ${summary.result.winner ?? "nobody"}.`);
  games.delete(summary.id);
  if (games.size === 0) process.exit(0);
}

async function follow(): Promise<void> {
  const { data, error } = await decklog.GET("/v1/feed", { headers: bearer(key), parseAs: "stream" });
  if (error) throw new Error(error.detail);
  const parser = createParser({ onEvent: (event) => heard(JSON.parse(event.data)) });
  const reader = data?.pipeThrough(new TextDecoderStream()).getReader();
  for (let read: string | undefined = ""; read !== undefined; read = (await reader?.read().catch(() => null))?.value) {
    parser.feed(read);
  }
}

/** A feed begins with the unfinished games, so ask after those that ended while it was cut. */
async function catchUp(): Promise<void> {
  for (const [id, { token }] of games) {
    const { data } = await decklog.GET("/v1/games/{id}", { headers: bearer(token), params: { path: { id } } });
    if (data) heard(data);
  }
}

for (let opened = 0; opened < Number(count); opened++) await open();
for (;;) {
  await follow();
  await sleep(1000);
  await catchUp();
}

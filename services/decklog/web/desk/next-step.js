// What the organiser is to do next: pair a round, make a cut, or end the tournament.
import { button, field, select } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h, put } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { stageName } from "../tournament/bracket.js";
import { pairRound } from "./pairing.js";
import { isActive, reasonInput } from "./round-actions.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Standings, Tournament } from "../tournament/types.js" */

/** `over` says that no table is open, and `ready` that a round can be paired.
 * @param {Tournament} tournament @param {Standings} standings @returns {{ over?: boolean, ready?: boolean, words: string }} */
function nextStep(tournament, { bracket }) {
  const { closed, players, rounds, own_fleets: own, planned_rounds: planned } = tournament;
  const tables = rounds.find((round) => !round.closed)?.tables ?? [];
  const active = players.filter((player) => isActive(tournament, player));
  const disputed = tables.filter((table) => table.status === "paused").length;
  const playing = tables.filter((table) => !table.result).length;
  const fleetless = own ? active.filter((player) => !player.has_fleet).length : 0;
  const absent = players.filter((player) => !player.withdrawn).length - active.length;
  const unchecked =
    absent && !rounds.length ? ` ${plural(absent, "has", "have")} not checked in, and will be left out.` : "";
  if (closed) return { words: "The tournament has ended. Results, names and seatings can still be corrected." };
  if (disputed || playing) {
    const words = [
      playing && `${playing} of ${plural(tables.length, "table")} to finish.`,
      disputed && `${plural(disputed, "dispute")} to settle.`,
    ];
    return { words: words.filter(Boolean).join(" ") };
  }
  if (bracket?.decided) return { over: true, words: "The cut is decided." };
  if (bracket) return { over: true, ready: true, words: `${plural(bracket.seeds.length, "player")} made the cut.` };
  if (planned && rounds.length >= planned)
    return { over: true, words: `Round ${planned} was the last. Make a cut, or end the tournament.` };
  if (active.length < 2)
    return { over: true, words: unchecked || "Enter two players or more, or let them enter themselves." };
  if (fleetless)
    return {
      over: true,
      ready: true,
      words: `${plural(fleetless, "player has", "players have")} yet to send a fleet.`,
    };
  const words = tables.length ? "Every table has its result." : `${plural(active.length, "player")} ready.${unchecked}`;
  return { over: true, ready: true, words };
}

/** @param {Client} client @param {Standings} standings */
function end(client, { bracket }) {
  const words =
    "The standings become final, and no further round can be paired. This can’t be undone, though results, names and seatings can still be corrected.";
  const early =
    bracket &&
    !bracket.decided &&
    h("p", { class: "notice" }, "The cut is not decided, so those who are left are ranked by seed.");
  return ask("End the tournament", "End it", [h("p", {}, words), early], () => client.post("/closure"));
}

/** @param {Client} client @param {Tournament} tournament @param {Standings} standings */
function makeCut(client, tournament, standings) {
  const active = new Set(tournament.players.filter((player) => isActive(tournament, player)).map(({ id }) => id));
  const rows = standings.standings.filter(({ player }) => active.has(player));
  const sizes = Array.from({ length: Math.floor(Math.log2(rows.length)) }, (_, n) => 2 ** (n + 1));
  const size = select(
    sizes.map((count) => [count, `The best ${count}`]),
    Math.min(4, ...sizes.slice(-1)),
    { onchange: () => show() },
  );
  const seeds = h("div");
  function show() {
    const [count, last] = [Number(size.value), rows[Number(size.value) - 1]];
    const level = rows[count]?.rank === last.rank;
    put(
      seeds,
      h(
        "ol",
        {},
        rows.slice(0, count).map(({ label }) => h("li", {}, label)),
      ),
      level &&
        h(
          "p",
          { class: "notice" },
          `${rows[count].label} is level with ${last.label}, who goes through for having entered first.`,
        ),
    );
  }
  show();
  const note = h(
    "p",
    { class: "quiet" },
    "This closes the last round. A drawn game in the cut goes to the higher seed.",
  );
  return ask("Make a cut", "Make the cut", [field("Who goes through", size), seeds, note], () =>
    client.post("/cut", { players: Number(size.value) }),
  );
}

/** @param {Client} client */
function annulCut(client) {
  const reason = reasonInput();
  return ask("Annul the cut", "Annul it", field("Reason, for the log", reason), () =>
    client.post("/cut/annulment", { reason: reason.value }),
  );
}

/** @param {Tournament} tournament @param {Standings} standings */
function pairingWords({ rounds, system, planned_rounds: planned }, { bracket }) {
  const next = bracket?.rounds.find(({ round }) => round === null);
  if (next) return `Pair the ${stageName(2 * (next.tables.length + next.through.length)).toLowerCase()}`;
  if (bracket) return "Pair the next round";
  if (system === "league") return rounds.length ? "Open the return fixtures" : "Open the fixtures";
  return `Pair round ${rounds.length + 1}${planned ? ` of ${planned}` : ""}`;
}

/** @param {Client} client @param {Tournament} tournament @param {Standings} standings @param {() => void} paired */
export function stepBar(client, tournament, standings, paired) {
  const { over, ready, words } = nextStep(tournament, standings);
  const { closed, rounds, seeds, planned_rounds: planned } = tournament;
  const label = pairingWords(tournament, standings);
  const pair = async () => (await pairRound(client, tournament, label)) && paired();
  const isLast = seeds.length ? standings.bracket?.decided : planned && rounds.length >= planned;
  const mayCut =
    !seeds.length &&
    rounds.length > 0 &&
    tournament.players.filter((player) => isActive(tournament, player)).length > 1;
  const actions = closed
    ? [
        button("Download the archive", () => client.download("/archive"), { class: "primary" }),
        button("Download as a website", () => client.download("/site")),
      ]
    : [
        seeds.length > 0 &&
          !rounds.some(({ method }) => method === "cut") &&
          button("Annul the cut", () => annulCut(client)),
        mayCut && button("Make a cut", () => makeCut(client, tournament, standings), { disabled: !over }),
        rounds.length > 0 &&
          button("End the tournament", () => end(client, standings), {
            class: isLast ? "primary" : null,
            disabled: !over,
          }),
        !isLast && button(label, pair, { class: "primary", disabled: !ready }),
      ];
  return h(
    "section",
    { class: "panel step" },
    h("p", { role: "status" }, words),
    h("div", { class: "tools" }, actions),
  );
}

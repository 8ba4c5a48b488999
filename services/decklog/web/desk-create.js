// Creating one game, or a round from its pairings.
import { api, newKey } from "./api.js";
import { dialog, field, form, h, options, put, select } from "./dom.js";

export function showLinks(game, tokens) {
  const seats = [...game.sides.map((side) => [side.name, tokens.sides[side.id]]), ["Spectators", tokens.spectator], ["Umpire", tokens.umpire]];
  dialog("Links", h("p", {}, "Give each link only to its seat."), seats.map(([label, token]) => {
    const href = `${location.origin}/games/${game.id}#token=${token}`;
    return field(h("a", { href, target: "_blank" }, label), h("input", { readonly: true, value: href, onfocus: (event) => event.target.select() }));
  }));
}

export function createForm(token, rulesets, created) {
  const text = (name, more) => h("input", { name, maxlength: 80, ...more });
  const file = (name) => h("input", { type: "file", name });
  const what = select([["game", "One game"], ["round", "A round, from its pairings"]], "game", { name: "what", onchange: () => arrange() });
  const ruleset = select(rulesets.map(({ id, name }) => [id, name]), "vas", { name: "ruleset", onchange: () => pickRuleset() });
  const scenario = h("select", { name: "scenario", onchange: () => arrange() });
  const dice = select([["server", "Decklog's"], ["entered", "Real dice"]], "server", { name: "dice" });
  const positions = select([["tracked", "On screen"], ["declared", "A real table"]], "tracked", { name: "positions" });
  const [tournament, round] = [text("tournament"), h("input", { type: "number", name: "round", min: 1, max: 1000, value: 1 })];
  const [players, fleets] = [[text("player-1"), text("player-2")], [file("fleet-1"), file("fleet-2")]];
  const [pairings, houseRules, ownScenario] = [file("pairings"), file("house-rules"), file("own-scenario")];
  const [who, own, briefing] = [h("div", { class: "fields" }), h("div"), h("p", { class: "quiet" })];
  const shipped = () => rulesets.find(({ id }) => id === ruleset.value).scenarios;
  const chosen = () => shipped().find(({ id }) => id === scenario.value);
  let last = {};

  function pickRuleset() {
    put(scenario, options(shipped().map(({ id, title }) => [id, title])));
    arrange();
  }

  function arrange() {
    const { sides } = chosen();
    tournament.required = pairings.required = what.value === "round";
    put(briefing, chosen().briefing);
    put(who, what.value === "round"
      ? field(`Pairings: a CSV or xlsx with the columns table, player 1 (${sides[0].name}) and player 2`, pairings)
      : sides.map((side, n) => field(`Player of ${side.name}`, players[n])));
    put(own, sides.map((side, n) => field(`Fleet for ${side.name}`, fleets[n])),
      h("p", {}, h("a", { href: `/v1/rulesets/${ruleset.value}/fleet-template` }, "A fleet sheet to start from")),
      field("House rules", houseRules), field("A scenario, in place of the one above", ownScenario));
  }

  async function read(input, path) {
    const [picked] = input.files;
    return picked && api(path, { token, body: picked }).catch((error) => {
      error.problems = error.problems?.map((problem) => `${picked.name}: ${problem}`);
      throw Object.assign(error, { message: `${picked.name}: ${error.message}` });
    });
  }

  async function create() {
    const base = `/v1/rulesets/${ruleset.value}`;
    const written = await read(ownScenario, `${base}/scenarios`);
    const sides = written?.sides ?? chosen().sides;
    const body = {
      ruleset: ruleset.value, scenario: written?.scenario ?? scenario.value, dice: dice.value, positions: positions.value, fleets: {},
      house_rules: (await read(houseRules, `${base}/house-rules`))?.house_rules,
      ...(tournament.value.trim() && { tournament: tournament.value.trim(), round: +round.value }),
    };
    for (const [n, side] of sides.entries()) {
      const fleet = await read(fleets[n], `${base}/fleets`);
      if (fleet?.notes.length && !confirm(`${fleet.notes.join("\n")}\nGo on?`)) return;
      if (fleet) body.fleets[side.id] = fleet.units;
    }
    if (what.value === "round") body.pairings = (await read(pairings, "/v1/pairings")).pairings;
    else body.players = Object.fromEntries(sides.map((side, n) => [side.id, players[n].value.trim()]).filter(([, name]) => name));
    // Pressing the button again for the same round finds that round rather than doubling it.
    if (what.value !== "round" || last.body !== JSON.stringify(body)) last = { body: JSON.stringify(body), key: newKey() };
    const made = await api(what.value === "round" ? "/v1/rounds" : "/v1/games", { token, body, key: last.key, patience: 60000 });
    if (!made.games) showLinks({ id: made.id, sides }, made.tokens);
    await created(body.tournament ?? "");
  }

  pickRuleset();
  return h("section", { class: "panel" }, h("h2", {}, "Create"), form("Create", [
    field("What", what), field("Ruleset", ruleset), field("Scenario", scenario), briefing,
    h("div", { class: "fields" }, field("Dice", dice), field("Positions", positions), field("Tournament", tournament), field("Round", round)),
    who, h("details", {}, h("summary", {}, "Your club's fleets and rules"), own),
  ], create));
}

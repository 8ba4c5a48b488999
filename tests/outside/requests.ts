// Compiled, and never run: what a client's author writes first must fit the types as they are generated.
import type { components, operations } from "./decklog.js";

type Schemas = components["schemas"];
type View = operations["get_game"]["responses"][200]["content"]["application/json"];

export const game: Schemas["NewGame"] = { ruleset: "vas", scenario: "denmark-strait" };
export const order: Schemas["NewOrder"] = { order: { type: "roll_initiative" } };
export const move: Schemas["NewOrder"] = { order: { type: "move", unit: "hood", speed: 6 } };
export const own: Schemas["NewGame"] = {
  ruleset: "vas",
  fleets: { Blue: [{ name: "Exeter", standard_tons: 8400 }] },
  house_rules: { to_hit: { beam: 0 } },
};
// @ts-expect-error A game needs a ruleset.
export const lacking: Schemas["NewGame"] = { scenario: "denmark-strait" };

export function state(view: View): Schemas["VasState"] | null {
  if (view.ruleset === "vas") return view.state;
  // @ts-expect-error Another ruleset has another state.
  return view.ruleset === "cas" ? view.state : null;
}

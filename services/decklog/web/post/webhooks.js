// A token's webhooks: paste a Discord or Slack address, and see why one fails. Any page with a token can show it.
import { api } from "../shared/api.js";
import { button, field, form, problemNote, select } from "../shared/controls.js";
import { h, put } from "../shared/dom.js";

/** @typedef {{ id: string, host: string, format: string, status: string, last_error: string | null }} Webhook */

/** @type {Record<string, [string, string]>} */
const STATUSES = { working: ["good", "working"], failing: ["warn", "failing"], given_up: ["alarm", "given up"] };
const FORMATS = [
  ["discord", "Discord"],
  ["slack", "Slack"],
  ["json", "My own program (signed JSON)"],
];

/** @param {() => string | null} token @param {string} [title] */
export function webhooks(token, title = "Tell me when it is my move") {
  const [list, secret] = [h("div"), h("div", { role: "status" })];
  const format = select(FORMATS, "discord");
  const oninput = () => {
    const service = FORMATS.find(([name]) => address.value.toLowerCase().includes(`${name}.com/`));
    if (service) format.value = service[0];
  };
  /** @type {HTMLInputElement} */
  const address = h("input", { type: "url", required: true, autocomplete: "off", oninput });

  const mention = h("input", { autocomplete: "off" });

  /** @param {Webhook} webhook */
  function row({ id, host, status, last_error }) {
    const remove = async () => {
      await api(`/v1/webhooks/${id}`, { token: token(), method: "DELETE" }).finally(load);
      put(secret);
    };
    const [tone, words] = STATUSES[status];
    return h(
      "p",
      {},
      `${host} `,
      h("span", { class: `badge ${tone}` }, words),
      status !== "working" && ` ${last_error}`,
      " ",
      button("Remove", remove, { class: "plain", "aria-label": `Remove ${host}` }),
    );
  }

  async function load() {
    try {
      put(list, (await api("/v1/webhooks", { token: token() })).webhooks.map(row));
    } catch (error) {
      put(list, problemNote(error));
    }
  }

  async function add() {
    const made = await api("/v1/webhooks", {
      token: token(),
      body: { url: address.value, format: format.value, mention: mention.value.trim() || null },
    });
    put(secret, format.value === "json" && h("p", {}, "Its secret is shown this once: ", h("code", {}, made.secret)));
    address.value = "";
    await load();
    // By then the first message, if there is one, has been tried.
    setTimeout(load, 3000);
  }

  /** @type {HTMLDetailsElement} */
  const node = h(
    "details",
    { class: "webhooks", ontoggle: () => node.open && load() },
    h("summary", {}, title),
    list,
    secret,
    h(
      "p",
      { class: "quiet" },
      "In Discord, a channel's settings give an address under Integrations, Webhooks. In Slack, add an Incoming ",
      "Webhook. The channel is told only what a spectator may know. For your id, use Copy User ID in Discord, ",
      "or Copy member ID in Slack.",
    ),
    form(
      "Add",
      [
        field("Webhook address", address),
        field("For", format),
        field("Your user id there, to be mentioned (optional)", mention),
      ],
      add,
    ),
  );
  return node;
}

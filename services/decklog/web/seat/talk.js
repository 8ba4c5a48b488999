// Talk, to one's own side or to the whole table.
import { sharedBy, sideClass } from "../plot/standing.js";
import { button, checkbox, form, select, tick } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { toast } from "../shared/toast.js";

/** @import { Page, Panel } from "../game/panels.js" */
/** @typedef {{ id: string, seat: string, side: string | null, name: string, to: string, text: string, at: string }} Message */
/** @typedef {{ messages: Message[], silenced: string[] }} Talk */

const [TITLE, LONGEST] = ["Talk", 500];

/** @param {Page} page @param {Message} message @param {boolean} mayDelete */
function drawMessage(page, { id, seat, side, name, to, text, at }, mayDelete) {
  const time = new Date(at).toLocaleString([], { weekday: "short", hour: "2-digit", minute: "2-digit" });
  const remove = () => page.call(`/talk/${id}`, { method: "DELETE" }).then(page.readTalk);
  return h(
    "li",
    { class: `${sideClass(page.game, side)} to-${to}`, "data-key": id },
    h("b", {}, seat === page.game.seat ? "You" : name),
    h("small", {}, to === "side" ? ` to your side, ${time} ` : ` ${time} `),
    mayDelete && button("Delete", remove, { class: "plain" }),
    h("p", {}, text),
  );
}

/** @param {Page} page @param {Talk} talk */
function drawSilencing(page, { messages, silenced }) {
  // A commander whom the umpire can't see is known to him once he has spoken.
  const speakers = [...messages.filter(({ side }) => side), ...page.game.seats.filter(({ built_in }) => !built_in)];
  const ticks = [...new Map(speakers.map(({ seat, name }) => [seat, name]))].map(([seat, name]) => {
    const on = silenced.includes(seat);
    const change = () => page.call(`/silenced/${seat}`, { method: on ? "DELETE" : "PUT" }).then(page.readTalk);
    return tick(name, checkbox(on, { onchange: () => change().catch((error) => toast(error.message)) }));
  });
  return h("details", {}, h("summary", {}, "Silence a seat"), ticks);
}

/** @param {Page} page @returns {Panel | null} */
export function mount(page) {
  const { id, seat, side } = page.game;
  if (seat === "spectator") return null;
  const [list, tools] = [h("ol", { tabindex: 0, "aria-live": "polite", "aria-label": "Messages" }), h("div")];
  const text = h("input", { required: true, maxlength: LONGEST, autocomplete: "off", "aria-label": "Message" });
  const audiences = [...(side ? [["side", "My side"]] : []), ["table", "The table"]];
  // A word that was meant for one's own side must not reach the enemy by a slip.
  const to = select(audiences, sharedBy(page.game, side).length ? "side" : "table", { "aria-label": "To" });
  const composer = form("Send", [to, text], async () => {
    await page.call("/talk", { body: { text: text.value, to: to.value } });
    text.value = "";
    await page.readTalk();
  });
  const node = h("div", { class: "talk" }, list, tools, composer);
  const read = stored("localStorage", `talk-read:${id}:${seat}`);
  let [latest, wasShared] = ["", false];

  function update() {
    const { talk, game, viewer } = page;
    const isShared = sharedBy(game, side).length > 0;
    if (isShared && !wasShared && !text.value) to.value = "side";
    wasShared = isShared;
    if (!talk) return;
    const { messages, silenced } = talk;
    const [last, inView] = [messages[messages.length - 1], Boolean(node.offsetParent)];
    const rows = messages.map((message) => drawMessage(page, message, !side || message.seat === seat));
    patch(list, rows.length ? rows : h("li", { class: "quiet" }, "Talk is in no log, and is never published."));
    const hushed = silenced.includes(seat) && h("p", { class: "notice" }, "The umpire has silenced you.");
    patch(tools, side ? hushed : drawSilencing(page, talk));
    composer.hidden = Boolean(hushed);
    if (inView && last) read.set(last.at);
    const unread = messages.filter((message) => message.seat !== seat && message.at > (read.get() ?? ""));
    viewer.markTab(TITLE, unread.length);
    if (!last || last.at <= latest) return;
    if (unread.includes(last)) toast(`${last.name}: ${last.text}`);
    list.scrollTop = list.scrollHeight;
    latest = last.at;
  }

  function opened() {
    update();
    list.scrollTop = list.scrollHeight;
  }
  return { tab: { title: TITLE, node, opened }, update, heardTalk: update };
}

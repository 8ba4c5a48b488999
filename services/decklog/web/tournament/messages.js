// Where a player or an organiser asks to be told of news in a chat.
import { webhooks } from "../post/webhooks.js";
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";

/** @param {string | null} token @param {string} title */
export const messagesButton = (token, title) =>
  button("Notify me", () => {
    const panel = webhooks(() => token, title);
    panel.open = true;
    dialog("Messages to a chat", panel);
  });

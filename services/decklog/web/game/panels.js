// What is mounted round the plot. A panel's nodes are its own and lasting: it patches them, and an empty one shows nothing.
import { mount as mountLiveCheck } from "../audit/live.js";
import { mount as mountPost } from "../post/panel.js";
import { mount as mountReport } from "../report/panel.js";
import { mount as mountUmpiring } from "../umpire/panel.js";
import { mount as mountAlerts } from "./alerts.js";
import { mount as mountSharing } from "./sharing.js";
import { mount as mountSide } from "./side.js";
import { mount as mountTakeBack } from "./take-back.js";
import { mount as mountTime } from "./time.js";

/** @typedef {import("./session.js").Session} Page */
/**
 * @typedef {object} Panel
 * @property {{ title: string, node: Node, opened?: () => void }} [tab]
 * @property {Node} [section] goes in the More tab
 * @property {Node} [banner] goes over the plot
 * @property {Node} [dock] goes where orders do
 * @property {() => unknown} [update] is called after every refresh
 */

/** @type {((page: Page) => Panel | null)[]} */
export const PANELS = [
  mountTakeBack,
  mountSide,
  mountPost,
  mountAlerts,
  mountUmpiring,
  mountTime,
  mountReport,
  mountSharing,
  mountLiveCheck,
];

// What is mounted round the plot. A panel's nodes are its own and lasting: it patches them, and an empty one shows nothing.
import { mount as mountLiveCheck } from "../audit/live.js";
import { mount as mountPost } from "../post/panel.js";
import { mount as mountReport } from "../report/panel.js";
import { mount as mountAlerts } from "../seat/alerts.js";
import { mount as mountClaiming } from "../seat/claiming.js";
import { mount as mountCommanders } from "../seat/commanders.js";
import { mount as mountDraws } from "../seat/draws.js";
import { mount as mountSide } from "../seat/side.js";
import { mount as mountTalk } from "../seat/talk.js";
import { mount as mountTrust } from "../seat/trust.js";
import { mount as mountUmpiring } from "../umpire/panel.js";
import { mount as mountAbsence } from "./absence.js";
import { mount as mountSharing } from "./sharing.js";
import { mount as mountTakeBack } from "./take-back.js";
import { mount as mountTime } from "./time.js";

/** @typedef {import("./session.js").Session} Page */
/**
 * @typedef {object} Panel
 * @property {{ title: string, node: Node, opened?: () => void }} [tab]
 * @property {Node} [section] goes in the More tab
 * @property {Node} [banner] goes over the plot
 * @property {Node} [foot] goes at the foot of the page
 * @property {Node} [dock] goes where orders do
 * @property {() => unknown} [update] is called after every refresh
 * @property {() => void} [heardTalk]
 */

/** @type {((page: Page) => Panel | null)[]} */
export const PANELS = [
  mountTakeBack,
  mountDraws,
  mountCommanders,
  mountSide,
  mountClaiming,
  mountTrust,
  mountPost,
  mountAlerts,
  mountUmpiring,
  mountTime,
  mountAbsence,
  mountReport,
  mountTalk,
  mountSharing,
  mountLiveCheck,
];

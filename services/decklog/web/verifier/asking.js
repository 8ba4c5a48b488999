// Whether an act in the log is what its signed path and body ask for.
import { isObject } from "./reading.js";

/** For each act but an order, its path, and the fields of the body that the log repeats.
 * @type {Record<string, [(data: any) => string, string[]]>} */
const ASKED_BY = {
  Conceded: [() => "/concession", ["reason"]],
  DisputeRaised: [() => "/disputes", ["turn", "reason"]],
  DisputeWithdrawn: [(data) => `/disputes/${data.dispute}/withdrawal`, ["reason"]],
  DisputeAccepted: [(data) => `/disputes/${data.dispute}/acceptance`, ["reason"]],
  TakeBackAsked: [() => "/take-backs", []],
  TakeBackAccepted: [(data) => `/take-backs/${data.take_back}/acceptance`, []],
  TakeBackRefused: [(data) => `/take-backs/${data.take_back}/refusal`, []],
  TakeBackWithdrawn: [(data) => `/take-backs/${data.take_back}/withdrawal`, []],
  DrawOffered: [() => "/draws", []],
  DrawAccepted: [(data) => `/draws/${data.draw}/acceptance`, []],
  DrawRefused: [(data) => `/draws/${data.draw}/refusal`, []],
  DrawWithdrawn: [(data) => `/draws/${data.draw}/withdrawal`, []],
  CommanderAppointed: [() => "/commanders", ["name", "units", "built_in"]],
  UnitsHandedOver: [(data) => `/commanders/${data.seat}/units`, ["units"]],
  CommanderDismissed: [(data) => `/commanders/${data.seat}/dismissal`, []],
};

export const ORDERS = ["OrderGiven", "OrderLodged", "OrderPartGiven"];

/** @param {string} type */
export const isAct = (type) => ORDERS.includes(type) || Object.keys(ASKED_BY).includes(type);

/** A field that is left out of an order is nothing, but for these. @type {Record<string, unknown>} */
export const ORDER_DEFAULTS = { run: "shallow", shots: 1, chance: 100, penetrated: true, blast: "minor" };

/** @param {string} name @param {any} value */
const isDefault = (name, value) => !value || value.length === 0 || ORDER_DEFAULTS[name] === value;

/** Whether two values are the same, if a field at its default counts as left out.
 * @param {any} one @param {any} other @returns {boolean} */
export function same(one, other) {
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, at) => same(item, other[at]));
  if (!isObject(one) || !isObject(other)) return one === other;
  return Object.keys({ ...one, ...other }).every((name) =>
    one[name] === undefined || other[name] === undefined
      ? isDefault(name, one[name] ?? other[name])
      : same(one[name], other[name]),
  );
}

/** @param {any} signed */
export function bodyOf(signed) {
  try {
    const body = JSON.parse(signed.body || "{}");
    return isObject(body) ? body : null;
  } catch {
    return null;
  }
}

/** @param {string} type @param {any} data @param {any} body */
export function isAskedFor(type, data, body) {
  const { path, key } = data.signed;
  if (ORDERS.includes(type)) return path === "/orders" && key === data.request_id && same(body.order, data.order);
  const [pathOf, fields] = ASKED_BY[type];
  const said = { ...body, units: Array.isArray(body.units) ? [...new Set(body.units)].sort() : body.units };
  const picked = (/** @type {any} */ whole) => Object.fromEntries(fields.map((name) => [name, whole[name]]));
  return path === pathOf(data) && same(picked(said), picked(data));
}

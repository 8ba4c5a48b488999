// The table, drawn to scale. Sizes here are pixels, so that lines and labels look alike at any zoom.
import { put, svg } from "./dom.js";

const MARGIN = 26;
const UNITS = { inch: "″", cm: " cm", yard: " yd" };
// Outlines of length 1, bow up.
const SHAPES = {
  ship: "M0 -.5C.1 -.36 .13 -.2 .13 0L.11 .4Q0 .56 -.11 .4L-.13 0C-.13 -.2 -.1 -.36 0 -.5Z",
  submarine: "M0 -.5C.12 -.4 .12 .2 .03 .42L.1 .5H-.1L-.03 .42C-.12 .2 -.12 -.4 0 -.5Z",
  aircraft: "M0 -.5L.07 -.18L.52 .02V.13L.06 .08L.04 .32L.2 .42V.5H-.2V.42L-.04 .32L-.06 .08L-.52 .13V.02L-.07 -.18Z",
  marker: "M0 -.5L.3 .1L0 .4L-.3 .1Z",
  squad: "M-.45 -.28H.45V.28H-.45ZM-.45 -.28L.45 .28M.45 -.28L-.45 .28",
  vehicle: "M-.28 -.3L0 -.5L.28 -.3V.5H-.28ZM-.15 0H.15V.3H-.15Z",
  gun: "M-.32 .05A.32 .32 0 1 0 .32 .05A.32 .32 0 1 0 -.32 .05ZM-.05 0V-.55H.05V0Z",
};

function bounds(board, points, close) {
  const [width, depth] = [board.width * 1000, board.depth * 1000];
  if (!close || !points.length) return { x: 0, y: 0, width, depth };
  const span = (values, whole) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.min(whole, Math.max(whole * 0.3, high - low + whole * 0.2));
    return [Math.max(0, Math.min(whole - size, (low + high - size) / 2)), size];
  };
  const [[x, across], [y, along]] = [span(points.map((p) => p.x), width), span(points.map((p) => p.y), depth)];
  return { x, y, width: across, depth: along };
}

function graticule(board, pen, width, height) {
  const wanted = 70 / pen.scale / 1000;
  const steps = board.unit === "inch" ? [1, 2, 3, 6, 12, 24, 60] : [];
  const step = [...steps, ...[1, 10, 100, 1000, 1e4, 1e5, 1e6].flatMap((n) => [n, 2 * n, 5 * n])].find((n) => n >= wanted);
  const [corner, far] = [pen.at({ x: 0, y: 0 }), pen.at({ x: board.width * 1000, y: board.depth * 1000 })];
  const drawn = [svg("rect", { class: "sea", x: corner.x, y: far.y, width: far.x - corner.x, height: corner.y - far.y })];
  for (let n = 0; n <= Math.max(board.width, board.depth); n += step) {
    const { x, y } = pen.at({ x: n * 1000, y: n * 1000 });
    if (n <= board.width && x > 0 && x < width) {
      drawn.push(svg("path", { class: "grid", d: `M${x} ${corner.y}V${far.y}` }));
      const label = n + (n === step ? UNITS[board.unit] : "");
      drawn.push(svg("text", { class: "scale", x, y: Math.min(height - 6, corner.y + 15), "text-anchor": "middle" }, label));
    }
    if (n && n <= board.depth && y > 0 && y < height - 32) {
      drawn.push(svg("path", { class: "grid", d: `M${corner.x} ${y}H${far.x}` }));
      drawn.push(svg("text", { class: "scale", x: Math.max(0, corner.x) + 4, y: y + 12 }, n));
    }
  }
  const [x, y] = [Math.min(width, far.x) - 26, Math.max(0, far.y) + 40];
  drawn.push(svg("g", { class: "rose", transform: `translate(${x} ${y})` },
    svg("circle", { r: 12 }), svg("path", { d: "M0 -19L3 -3L16 0L3 3L0 16L-3 3L-16 0L-3 -3Z" }),
    svg("text", { y: -23, "text-anchor": "middle" }, "N")));
  return drawn;
}

function terrain(area, pen, labelled) {
  const points = area.outline.map(pen.at);
  const middle = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const wide = Math.max(...points.map((p) => p.x)) - Math.min(...points.map((p) => p.x));
  const free = !labelled.some(({ x, y }) => Math.abs(x - middle("x")) < 70 && Math.abs(y - middle("y")) < 14);
  const named = free && wide > area.name.length * 5.5 && labelled.push({ x: middle("x"), y: middle("y") });
  return svg("g", { class: "terrain", "data-kind": area.kind },
    svg("title", {}, area.name), svg("path", { d: `${pen.path(area.outline)}Z` }),
    named && svg("text", { x: middle("x"), y: middle("y") + 4, "text-anchor": "middle" }, area.name));
}

function mark(item, pen, sideOf) {
  const attributes = { class: `mark ${item.kind} ${sideOf(item.side)}` };
  const title = svg("title", {}, item.label);
  const { x, y } = pen.at(item.points[0]);
  const radius = item.radius * pen.scale;
  if (item.kind === "torpedo") {
    const transform = `translate(${x} ${y}) rotate(${item.heading})`;
    return svg("path", { ...attributes, d: "M0 -7L3 0H-3ZM0 0V16", transform }, title);
  }
  if (item.points.length === 1) return svg("circle", { ...attributes, cx: x, cy: y, r: Math.max(4, radius) }, title);
  return svg("path", { ...attributes, d: pen.path(item.points), "stroke-width": Math.max(1.5, 2 * radius) }, title);
}

function sectors(piece, pen) {
  const { x, y } = pen.at(piece.at);
  const distinct = new Map(piece.sectors.map((sector) => [[sector.start, sector.sweep, sector.reach].join(), sector]));
  return [...distinct.values()].map(({ start, sweep, reach, label }) => {
    const r = reach * pen.scale;
    const edge = (degrees) => {
      const angle = ((piece.heading + degrees) * Math.PI) / 180;
      return `${x + r * Math.sin(angle)} ${y - r * Math.cos(angle)}`;
    };
    const d = `M${x} ${y}L${edge(start)}A${r} ${r} 0 ${+(sweep > 180)} 1 ${edge(start + sweep)}Z`;
    const title = svg("title", {}, label);
    return sweep >= 360 ? svg("circle", { cx: x, cy: y, r }, title) : svg("path", { d }, title);
  });
}

const lengthOf = (piece, pen) => Math.min(64, Math.max(["ship", "submarine"].includes(piece.shape) ? 24 : 17, piece.length * pen.scale));

function hull(piece, pen, more) {
  const { x, y } = pen.at(piece.at);
  const turn = piece.shape === "squad" ? 0 : piece.heading;
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${lengthOf(piece, pen)})`;
  return svg("path", { d: SHAPES[piece.shape], transform, ...more });
}

/** Each name takes the first place around its piece that covers no other piece or name. */
function names(pieces, pen, width, height, sideOf) {
  const box = (x, y, w, h) => ({ x, y, w, h });
  const taken = pieces.map((piece) => box(pen.at(piece.at).x - 9, pen.at(piece.at).y - 9, 18, 18));
  const clear = (a) => a.x >= 0 && a.x + a.w <= width && a.y >= 0 && a.y + a.h <= height &&
    !taken.some((b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h);
  return pieces.map((piece) => {
    const text = piece.name.length > 22 ? `${piece.name.slice(0, 21)}…` : piece.name;
    const [{ x, y }, gap, w] = [pen.at(piece.at), lengthOf(piece, pen) / 2 + 3, text.length * 6.9];
    const places = [0, -14, 14].flatMap((dy) => [box(x + gap, y - 7 + dy, w, 13), box(x - gap - w, y - 7 + dy, w, 13)]);
    const place = [...places, box(x - w / 2, y + gap, w, 13), box(x - w / 2, y - gap - 13, w, 13)].find(clear);
    if (!place) return null;
    taken.push(place);
    const left = place.x + w <= x;
    const look = `name ${sideOf(piece.side)} ${piece.out ? "out" : ""}`;
    return svg("text", { class: look, x: place.x + (left ? w : 0), y: place.y + 11, "text-anchor": left ? "end" : "start" }, text);
  });
}

/** With declared positions there is nothing to measure, so the sides are simply drawn up facing each other. */
function drawnUp(game, pieces) {
  return game.sides.flatMap((side, s) => {
    const own = pieces.filter((piece) => piece.side === side.id);
    return own.map((piece, n) => ({
      ...piece,
      sectors: [],
      heading: s ? 270 : 90,
      at: { x: game.board.width * (s ? 950 : 50), y: game.board.depth * 1000 * (1 - (n + 0.5) / own.length) },
    }));
  });
}

export function drawPlot(node, game, frame, { close, chosen, preview, choose }) {
  const { width, height } = node.getBoundingClientRect();
  const declared = game.positions === "declared";
  const pieces = declared ? drawnUp(game, frame.pieces) : frame.pieces.filter((piece) => piece.at);
  const moves = declared ? [] : (preview?.moves ?? []).filter((move) => move.at);
  const area = bounds(game.board, [...pieces, ...moves].map((item) => item.at), close && !declared);
  const scale = Math.max(1e-9, Math.min((width - MARGIN) / area.width, (height - 1.6 * MARGIN) / area.depth));
  const at = ({ x, y }) => ({
    x: width / 2 + (x - area.x - area.width / 2) * scale,
    y: height / 2 - 4 - (y - area.y - area.depth / 2) * scale,
  });
  const pen = { scale, at, path: (points) => points.map(at).map(({ x, y }, n) => `${n ? "L" : "M"}${x} ${y}`).join("") };
  const sideOf = (side) => `side-${game.sides.findIndex(({ id }) => id === side)}`;
  const byId = new Map(pieces.map((piece) => [piece.id, piece]));
  const line = (shot, look) => {
    const [from, to] = [byId.get(shot.unit), byId.get(shot.target)];
    return from && to && svg("path", { class: `${look} ${sideOf(from.side)}`, d: pen.path([from.at, to.at]) });
  };
  const picked = byId.get(chosen);
  const labelled = pieces.map((piece) => at(piece.at));

  put(node,
    declared
      ? svg("text", { class: "scale", x: width / 2, y: height - 8, "text-anchor": "middle" }, "Not to scale: the models on your table are the truth.")
      : [graticule(game.board, pen, width, height), game.board.terrain.map((area) => terrain(area, pen, labelled))],
    picked && svg("g", { class: `sectors ${sideOf(picked.side)}` }, sectors(picked, pen)),
    frame.marks.filter((item) => item.points.length).map((item) => mark(item, pen, sideOf)),
    frame.tracks.map((track) => svg("path", { class: `track ${sideOf(byId.get(track.unit)?.side)}`, d: pen.path(track.points) })),
    frame.fire.map((shot) => line(shot, shot.hits ? "fire hit" : "fire")),
    (preview?.shots ?? []).map((shot) => line(shot, "planned")),
    moves.map((move) => [
      svg("path", { class: "planned", d: pen.path(move.track) }),
      byId.has(move.unit) && hull({ ...byId.get(move.unit), ...move }, pen, { class: "ghost" }),
    ]),
    pieces.map((piece) => {
      const { x, y } = at(piece.at);
      const look = ["piece", piece.shape, sideOf(piece.side), piece.out && "out", piece.submerged && "submerged"];
      return svg("g", { class: look.filter(Boolean).join(" "), "data-unit": piece.id, onclick: () => choose(piece.id) },
        svg("title", {}, [piece.name, piece.status].filter(Boolean).join(": ")),
        svg("circle", { class: piece === picked ? "halo chosen" : "halo", cx: x, cy: y, r: lengthOf(piece, pen) / 2 + 3 }),
        hull(piece, pen),
        piece.burning && !piece.out && svg("path", { class: "flame", d: `M${x} ${y + 3}c-8 -3 -2 -9 0 -14c2 5 8 11 0 14z` }));
    }),
    names(pieces, pen, width, height, sideOf));
}

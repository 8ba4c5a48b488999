"""A frame as SVG. It is 800 pixels wide with text of 24 or more, so that it can be read at half that size."""

from collections.abc import Iterable
from math import dist
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from decklog.pictures.labels import Box, place
from decklog_domain.kit.scene import Piece
from decklog_domain.kit.setup import Objective, Side, Terrain
from decklog_domain.log.frames import Frame
from decklog_domain.table.point import Point

WIDTH, TEXT, _HEADER, _ROW, _MARGIN = 800, 24, 96, 34, 16
_MOST_NAMED = 16
"""With more units than this, the plot gives numbers, and the list below it their names."""
_COLOURS, _INK, _FAINT, _PAPER, _TABLE, _FIRE = (
    ("#1a5794", "#a63f15"),
    "#1d2a33",
    "#5d6b75",
    "#fff",
    "#e3eef3",
    "#c9302c",
)
_HULL = "M0-20C7-12 7-4 7 4L5 18H-5L-7 4C-7-4-7-12 0-20Z"
_SHAPES = {
    "ship": _HULL,
    "submarine": "M0-20C5-14 5 14 0 20C-5 14-5-14 0-20Z",
    "aircraft": "M0-14L3-4L16 2V6L3 4L2 11L6 15H-6L-2 11L-3 4L-16 6V2L-3-4Z",
    "marker": "M0-16L11 0L0 12L-11 0Z",
    "squad": "M-11 0A11 11 0 1 0 11 0A11 11 0 1 0-11 0Z",
    "vehicle": "M-9-10L0-16L9-10V14H-9Z",
    "gun": "M0-14L12 10H-12Z",
}
_SOLID: dict[str, Any] = {"fill": "#c8bd94", "fill_opacity": 0.7, "stroke": "#8d8258"}
_MINES: dict[str, Any] = {"fill": _FIRE, "fill_opacity": 0.08, "stroke": _FIRE, "stroke_dasharray": "3 6"}
_UNITS = {"inch": "in", "cm": "cm", "yard": "yd"}


class Subject(NamedTuple):
    """`width` and `depth` are thousandths of the unit."""

    title: str
    unit: str
    width: int
    depth: int
    sides: tuple[Side, ...]
    terrain: tuple[Terrain, ...]
    objectives: tuple[Objective, ...]
    frame: Frame


def _cut(text: str, most: int) -> str:
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def _add(parent: Element, tag: str, text: str | None = None, **more: object) -> Element:
    values = {
        key.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value) for key, value in more.items()
    }
    element = SubElement(parent, tag, values)
    element.text = text
    return element


class _Plot:
    """The part of the table where the units are."""

    def __init__(self, subject: Subject, places: list[Point]) -> None:
        xs, ys = [point.x for point in places], [point.y for point in places]
        least = max(subject.width, subject.depth) / 5
        across, up = max(max(xs) - min(xs), least), max(max(ys) - min(ys), least / 2)
        self.scale = min((WIDTH - 200) / across, (WIDTH - 140) / up)
        self.height = max(440, round(up * self.scale) + 140)
        self.box = Box(WIDTH / 2, _HEADER + self.height / 2, WIDTH, self.height)
        self._middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2

    def at(self, point: Point) -> tuple[float, float]:
        return self.box.x + (point.x - self._middle[0]) * self.scale, self.box.y - (
            point.y - self._middle[1]
        ) * self.scale

    def points(self, points: Iterable[Point]) -> str:
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in map(self.at, points))


def _table(svg: Element, subject: Subject, plot: _Plot, colours: dict[str, str]) -> None:
    frame, width, depth = subject.frame, subject.width, subject.depth
    _add(svg, "rect", y=_HEADER, width=WIDTH, height=plot.height, fill="#c9cfd3")
    corners = Point(0, 0), Point(width, 0), Point(width, depth), Point(0, depth)
    _add(svg, "polygon", points=plot.points(corners), fill=_TABLE, stroke=_FAINT)
    for area in subject.terrain:
        _add(svg, "polygon", points=plot.points(area.outline), **(_MINES if "mine" in area.kind else _SOLID))
    for objective in subject.objectives:
        side = {"south": 0, "east": 1, "north": 2, "west": 3}.get(objective.edge or "", 0)
        outline = (corners * 2)[side : side + 2] if objective.edge else objective.outline
        colour = colours.get(objective.side or "", _FAINT)
        _add(
            svg,
            "polygon",
            points=plot.points(outline),
            fill="none",
            stroke=colour,
            stroke_width=4,
            stroke_dasharray="12 8",
        )
    for mark in frame.marks:
        thick, solid = max(8.0, 2 * mark.radius * plot.scale), mark.kind in ("torpedo", "mine", "swimmer")
        ends = plot.points((*mark.points, *mark.points[-1:]))
        line = {
            "stroke": colours.get(mark.side or "", _FAINT),
            "opacity": 0.9 if solid else 0.3,
            "stroke_linecap": "round",
        }
        _add(svg, "polyline", None, points=ends, fill="none", stroke_width=thick, **line)
    pieces = {piece.id: piece for piece in frame.pieces}
    for track in frame.tracks:
        colour = colours[pieces[track.unit].side] if track.unit in pieces else _FAINT
        _add(svg, "polyline", points=plot.points(track.points), fill="none", stroke=colour, stroke_width=3, opacity=0.5)
    for shot in frame.fire:
        ends = plot.points(at for unit in (shot.unit, shot.target) if unit in pieces and (at := pieces[unit].at))
        dashes = "none" if shot.hits else "4 8"
        _add(svg, "polyline", points=ends, stroke=_FIRE, stroke_width=2, stroke_dasharray=dashes, opacity=0.6)


def _pieces(svg: Element, pieces: list[Piece], labels: dict[str, str], plot: _Plot, colours: dict[str, str]) -> None:
    boxes = {piece.id: Box(*plot.at(piece.at), 36, 36) for piece in pieces if piece.at}
    taken = [*boxes.values(), Box(110, _HEADER + plot.height - 28, 220, 56)]
    for piece in pieces:
        box, colour = boxes[piece.id], _FAINT if piece.out else colours[piece.side]
        label = place(box, len(labels[piece.id]) * TEXT * 0.53 + 6, TEXT + 2, plot.box, taken)
        if dist(box[:2], label[:2]) > label.width / 2 + 30:
            _add(svg, "line", x1=box.x, y1=box.y, x2=label.x, y2=label.y, stroke=colour, opacity=0.4)
        shape = {
            "fill": _PAPER if piece.submerged or piece.out else colour,
            "stroke": _FIRE if piece.burning else colour,
        }
        placing = f"translate({box.x:.1f} {box.y:.1f}) rotate({piece.heading})"
        _add(svg, "path", None, d=_SHAPES.get(piece.shape, _HULL), transform=placing, stroke_width=3, **shape)
        halo = {"stroke": _TABLE, "stroke_width": 6, "paint_order": "stroke", "stroke_linejoin": "round"}
        _add(
            svg,
            "text",
            labels[piece.id],
            x=label.x,
            y=label.y + 8,
            fill=colour,
            font_weight=700,
            text_anchor="middle",
            **halo,
        )


def _scale(svg: Element, subject: Subject, plot: _Plot) -> None:
    lengths = [step * 10**power for power in range(7) for step in (1, 2, 5)]
    length = max((length for length in lengths if length * 1000 * plot.scale <= 200), default=1)
    y = _HEADER + plot.height - _MARGIN
    _add(
        svg,
        "path",
        d=f"M{_MARGIN} {y - 8}v8h{length * 1000 * plot.scale:.1f}v-8",
        fill="none",
        stroke=_INK,
        stroke_width=2,
    )
    _add(svg, "text", f"{length:,} {_UNITS[subject.unit]}", x=_MARGIN + 6, y=y - 12)


def _roster(svg: Element, subject: Subject, numbers: dict[str, str], top: int, colours: dict[str, str]) -> int:
    """A column for each side. Returns where it ends."""
    bottom = top
    for column, side in enumerate(subject.sides):
        x, y = _MARGIN + column * WIDTH // 2, top + _ROW
        _add(svg, "text", _cut(side.name, 26), x=x, y=y, fill=colours[side.id], font_weight=700)
        for piece in (piece for piece in subject.frame.pieces if piece.side == side.id):
            y += _ROW
            name = _cut(f"{numbers.get(piece.id, '')} {piece.name}", 19)
            _add(svg, "text", name, x=x, y=y, fill=_FAINT if piece.out else _INK)
            if piece.out or not piece.gauges:
                _add(svg, "text", _cut(piece.status, 13), x=x + 240, y=y, fill=_FAINT)
                continue
            gauge = piece.gauges[0]
            left = 120 * min(1, max(0, gauge.left) / max(1, gauge.full))
            _add(svg, "rect", x=x + 240, y=y - 16, width=120, height=16, fill="#dde2e5")
            _add(svg, "rect", x=x + 240, y=y - 16, width=float(left), height=16, fill=colours[side.id])
        bottom = max(bottom, y)
    return bottom + _MARGIN + 4


def draw(subject: Subject) -> bytes:
    frame, colours = subject.frame, {side.id: colour for side, colour in zip(subject.sides, _COLOURS, strict=True)}
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "fill": _INK, "font-size": str(TEXT)})
    svg.set("font-family", "'Source Sans Pro', 'Source Sans 3', Helvetica, Arial, sans-serif")
    _add(svg, "title", _cut(subject.title, 200))
    placed, top, numbers = [piece for piece in frame.pieces if piece.at], _HEADER, {}
    if placed:
        if len(placed) > _MOST_NAMED:
            numbers = {piece.id: str(number) for number, piece in enumerate(placed, 1)}
        plot = _Plot(subject, [piece.at for piece in placed if piece.at])
        _table(svg, subject, plot, colours)
        _pieces(svg, placed, numbers or {piece.id: _cut(piece.name, 18) for piece in placed}, plot, colours)
        _scale(svg, subject, plot)
        top += plot.height
    # These two cover whatever of the table lies outside the plot.
    _add(svg, "rect", width=WIDTH, height=_HEADER, fill=_PAPER)
    below = _add(svg, "rect", y=top, width=WIDTH, fill=_PAPER)
    winner = next((side.name for side in subject.sides if frame.result and side.id == frame.result.winner), None)
    stage = (f"Won by {winner}" if winner else "A draw") if frame.result else f"Next: {frame.phase.lower()}"
    _add(svg, "text", _cut(subject.title, 48), x=_MARGIN, y=42, font_size=30, font_weight=700)
    _add(svg, "text", _cut(f"{f'Turn {frame.turn}' if frame.turn else 'The set-up'} · {stage}", 62), x=_MARGIN, y=78)
    height = _roster(svg, subject, numbers, top, colours)
    below.set("height", str(height - top))
    svg.attrib |= {"width": str(WIDTH), "height": str(height), "viewBox": f"0 0 {WIDTH} {height}"}
    return tostring(svg, encoding="unicode").encode()

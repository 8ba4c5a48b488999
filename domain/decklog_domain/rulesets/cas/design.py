"""A stat line from a ship's historical particulars, for those who don't own the book's annexes."""

from math import isqrt
from typing import Annotated, Any, TypeAlias, get_args

from msgspec import Meta

from decklog_domain.kit.setup import RARE
from decklog_domain.rulesets.cas.stat_lines import MOST_MOUNTS, Hull, Mounting, ShipLine, Weapon, aka
from decklog_domain.rulesets.cas.tables import Design, Percent, Points, Rules, Yards
from decklog_domain.rulesets.cas.terms import BANDS, Size
from decklog_domain.table.measures import exact, nearest

Measure: TypeAlias = Annotated[float, Meta(ge=0, le=2000)]


class Ordnance(Mounting, frozen=True):
    """Guns by their calibre and the barrels in each mount; torpedoes and depth charges by their warhead.

    Any figure of a range band that is given stands over the formula's.
    """

    range_yards: Annotated[Yards, aka("max_range")] = 0
    calibre_mm: Annotated[Measure, aka("caliber_mm", "calibre", "caliber")] = 0
    barrels: Annotated[int, Meta(ge=1, le=60), aka("guns")] = 1
    warhead_kg: Annotated[Measure, aka("warhead")] = 0
    short_range: Annotated[Yards | None, RARE] = None
    short_hit: Annotated[Percent | None, RARE] = None
    short_damage: Annotated[Points | None, RARE] = None
    short_penetration: Annotated[Points | None, RARE] = None
    medium_range: Annotated[Yards | None, RARE] = None
    medium_hit: Annotated[Percent | None, RARE] = None
    medium_damage: Annotated[Points | None, RARE] = None
    medium_penetration: Annotated[Points | None, RARE] = None
    long_range: Annotated[Yards | None, RARE] = None
    long_hit: Annotated[Percent | None, RARE] = None
    long_damage: Annotated[Points | None, RARE] = None
    long_penetration: Annotated[Points | None, RARE] = None
    extreme_range: Annotated[Yards | None, RARE] = None
    extreme_hit: Annotated[Percent | None, RARE] = None
    extreme_damage: Annotated[Points | None, RARE] = None
    extreme_penetration: Annotated[Points | None, RARE] = None

    def __post_init__(self) -> None:
        needed = ("range_yards", "warhead_kg" if self.role in ("torpedo", "asw") else "calibre_mm")
        if self.role != "aircraft" and (missing := [column for column in needed if not getattr(self, column)]):
            raise ValueError(f"{self.name} needs {' and '.join(missing)}")


class Particulars(Hull, frozen=True, kw_only=True):
    """A ship or submarine as a reference book gives her. `displacement` is standard, in tons."""

    displacement: Annotated[float, Meta(ge=1, le=1_000_000), aka("tons", "tonnage")]
    belt_mm: Measure = 0
    deck_mm: Measure = 0
    weapons: Annotated[tuple[Ordnance, ...], Meta(max_length=MOST_MOUNTS)] = ()


def size_of(formulas: Design, tons: int) -> Size:
    """cas.ship.tonnage: the first size whose tonnage she exceeds."""
    sizes: tuple[Size, ...] = get_args(Size)
    return next((size for size, over in zip(sizes, formulas.size_over, strict=False) if tons > over), "E")


def _shared(given: object, base: type[Hull | Mounting]) -> dict[str, Any]:
    return {column: getattr(given, column) for column in base.__struct_fields__}


def _weapon(formulas: Design, given: Ordnance) -> Weapon:
    """cas.ship.particulars: four bands, with one damage throughout."""
    columns = _shared(given, Mounting)
    if given.role == "aircraft":
        return Weapon(**columns)
    warheads = {"torpedo": formulas.torpedoes, "asw": formulas.depth_charges}
    profile, calibre = warheads.get(given.role, formulas.guns), exact(given.calibre_mm)
    weight = exact(given.warhead_kg) if given.role in warheads else calibre * given.barrels
    if profile.standard_calibre and given.role not in warheads:
        weight *= calibre / profile.standard_calibre
    for n, band in enumerate(BANDS):
        columns |= {
            f"{band}_range": nearest(given.range_yards * profile.range[n], 100),
            f"{band}_hit": profile.hit[n],
            f"{band}_damage": max(1, nearest(weight, profile.damage_divisor)),
            f"{band}_penetration": nearest(calibre * formulas.penetration[n], 100 * formulas.mm_per_armour),
        }
    return Weapon(**columns | {key: figure for key in columns if (figure := getattr(given, key)) is not None})


def design(rules: Rules, given: Particulars) -> ShipLine:
    """cas.ship.particulars: points from the displacement, and armour from its thickness."""
    formulas, tons = rules.design, nearest(exact(given.displacement))
    points = isqrt(tons * formulas.points_per_root_ton**2)
    return ShipLine(
        **_shared(given, Hull),
        size=size_of(formulas, tons),
        points=max(1, nearest(points * formulas.submarine_points, 100) if given.submarine else points),
        belt=nearest(exact(given.belt_mm), formulas.mm_per_armour),
        deck=nearest(exact(given.deck_mm), formulas.mm_per_armour),
        weapons=tuple(_weapon(formulas, weapon) for weapon in given.weapons),
    )

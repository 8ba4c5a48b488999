"""The facts that are this game's own."""

from decklog_domain.kit.facts import Fact, Movement, Shot
from decklog_domain.rulesets.fleet_action.facts import Volley
from decklog_domain.rulesets.fleet_action.state import Mount
from decklog_domain.table.point import Point


class SmokeLaid(Fact, frozen=True):
    """A ship made smoke along its track."""

    unit: str
    track: tuple[Point, ...]


class DepthChanged(Fact, frozen=True):
    """A submarine dived or surfaced."""

    unit: str
    submerged: bool
    crash_dive: bool


class Rammed(Fact, frozen=True):
    """One ship ran into another."""

    unit: str
    target: str


class SpotterLaunched(Fact, frozen=True):
    """A ship put its side's spotter plane up over an enemy."""

    unit: str
    over: str
    last_turn: int


class SpotterFiredOn(Fact, frozen=True):
    """An AA weapon rolled to hit the spotter of `side`. Any hit brings it down."""

    unit: str
    side: str
    weapon: str
    mount: Mount
    rating: int
    needs: int
    volleys: tuple[Volley, ...]
    hits: int


class SpotterRecalled(Fact, frozen=True):
    """A side's spotter ran out of time."""

    side: str


class SubmarineSought(Fact, frozen=True):
    """A ship made its detection check, before dropping depth charges."""

    unit: str
    target: str
    face: int
    needs: int
    found: bool


class FlightsLaunched(Fact, frozen=True):
    """A carrier put these flights up."""

    unit: str
    flights: tuple[str, ...]


class FlightsLanded(Fact, frozen=True):
    """A carrier took these flights back on, and rearmed them."""

    unit: str
    flights: tuple[str, ...]


class FlightMoved(Movement, frozen=True):
    """A flight flew so many inches, or circled."""

    speed: int
    heading: int


class FlightFiredOn(Shot, frozen=True):
    """A ship's AA `weapon`, or else a flight of fighters, rolled to hit a flight, which has `left` of its strength."""

    weapon: str | None
    rating: int
    needs: int
    volleys: tuple[Volley, ...]
    left: int


class ShipBombed(Shot, frozen=True):
    """A flight from that `carrier` rolled to hit a ship with its bombs or torpedoes."""

    carrier: str
    rating: int
    needs: int
    volleys: tuple[Volley, ...]


class FlightAmended(Fact, frozen=True):
    """A flight as the umpire's amendment of its carrier leaves it."""

    unit: str
    strength: int
    armed: bool

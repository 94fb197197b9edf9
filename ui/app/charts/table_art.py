"""The shapes of a tabletop: terrain that looks like its kind, and bases with map symbols."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from rulewright.ui.app.components.markup import tag

INK, FELT, RING = "#1f231b", "#b9cb9b", "#f2b705"
CHALK, DARK_FELT, CARD = "#eef0e6", "#2b3a24", "#f4efdf"
BASE_WIDTH, BASE_DEPTH = 48, 30


class Ground(NamedTuple):
    """`emblem` is a path in a box of 30 by 24, painted `paint`. It stands by the name, and faintly all over."""

    fill: str
    edge: str
    thickness: float
    corner: int
    emblem: str = ""
    paint: str = "none"
    dashes: str = ""


_HOUSE = "M5 22V11H2L15 1l13 10h-3v11h-7v-7h-6v7z"
_ROOFS = "M1 22V13l5-5 5 5v9zM11 22V8l4-7 4 7v14zM19 22v-9l5-5 5 5v9z"
_TREES = "M10 1l7 11h-3l5 7h-7v4H8v-4H1l5-7H3zM23 7l6 12h-5v4h-2v-4h-3l-1-3z"
_BRICKS = "M1 22V6h6v4h5V6h6v4h5V6h6v16zM1 16h28M10 16v6M20 16v6"
GROUNDS = {
    "building": Ground("#ecd3bb", "#7d3f2a", 5, 0, _HOUSE, "#b5573a"),
    "town": Ground("#e2dccd", "#7b6a58", 2, 6, _ROOFS, "#b9825f"),
    "road": Ground("#d9d5ce", "#85807a", 1.5, 0, "M0 5h30M0 19h30M1 12h6m5 0h6m5 0h6"),
    "woods": Ground("#94c088", "#35682f", 3, 20, _TREES, "#35753a"),
    "hill": Ground("#dcc895", "#94733a", 3, 24, "M1 21Q9 0 15 12 21 2 29 21z", "#b99a58"),
    "water": Ground("#aed3ea", "#3f7fae", 2, 18, "M1 8q4-5 7 0t7 0 7 0 7 0M1 17q4-5 7 0t7 0 7 0 7 0"),
    "marsh": Ground("#a9ccb8", "#42786a", 2, 20, "M2 19h26M15 19V4M15 19 8 8M15 19l7-11", dashes="7 4"),
    "wall": Ground("#d5d2c8", "#5c5a55", 5, 0, _BRICKS, "#a5a198", "10 3"),
    "rough": Ground("#d3c5a5", "#7c6b45", 2, 14, "M1 21l4-9 7-2 4 11zM16 21l3-6 7 1 3 5z", "#9b8f78", "3 4"),
    "open": Ground("#dbe5b6", "#7f914f", 1.5, 10, "M6 20l-2-7m2 7 3-8M22 16l-2-7m2 7 3-8", dashes="6 4"),
    "hex": Ground("#e4e2c6", "#6b6a55", 2, 0, "M3 12 9 2h12l6 10-6 10H9z"),
    "": Ground("#d8dac8", "#6f7263", 1.5, 10),
}
# In a box of 26 by 16: the symbols of a military map.
_SYMBOLS = {
    "foot": "M0 0 26 16M0 16 26 0",
    "horse": "M0 16 26 0",
    "gun": "M10 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M12 8h2",
    "vehicle": "M9 4h8a4 4 0 0 1 0 8H9a4 4 0 0 1 0-8",
    "leader": "M10 14V3l9 3-9 3",
}


def shape(name: str, /, *children: str, **attributes: float | str) -> Markup:
    return tag(name, *children, **{key: str(value) for key, value in attributes.items()})


def emblem(look: str, x: float, y: float, opacity: float = 1) -> Markup:
    ground, place = GROUNDS[look], f"translate({x} {y})"
    paints = {"fill": ground.paint, "stroke": ground.edge, "style": f"--edge: {ground.edge}"}
    return shape("path.emblem", d=ground.emblem, **paints, transform=place, opacity=opacity)


def texture(look: str) -> Markup:
    scattered = emblem(look, 4, 3, 0.11), emblem(look, 40, 31, 0.11)
    return shape("pattern", *scattered, id=f"all-{look}", width=74, height=58, patternUnits="userSpaceOnUse")


def terrain(name: str, look: str, x: float, y: float, width: float, depth: float, marked: bool) -> Iterator[Markup]:
    ground, inset = GROUNDS[look], GROUNDS[look].thickness / 2
    box = {"x": x + inset, "y": y + inset, "width": width - 2 * inset, "height": depth - 2 * inset, "rx": ground.corner}
    edge: dict[str, float | str] = {
        "stroke": ground.edge,
        "stroke_width": ground.thickness,
        "stroke_dasharray": ground.dashes or "none",
        "style": f"--fill: {ground.fill}; --edge: {ground.edge}",
    }
    if marked:
        yield shape("rect", **box, fill="none", stroke=RING, stroke_width=ground.thickness + 6)
    yield shape(f"rect.ground.{look or 'plain'}", **box, **edge, fill=ground.fill, data_name=name)
    yield shape("rect", **box, fill=f"url(#all-{look})")


def base(name: str, look: str, colour: str, x: float, y: float, depth: float, facing: str) -> Iterator[Markup]:
    """Its front is a white edge with a point, which faces `up`, `down` or `left`. With no facing it is a card."""
    box = {"x": x, "y": y, "width": BASE_WIDTH, "height": depth, "rx": 2 if facing else 4}
    yield shape("rect.base", **box, fill=colour, stroke=INK, data_name=name, data_facing=facing)
    middle, front = x + BASE_WIDTH / 2, y + 2 if facing == "up" else y + depth - 2
    if facing == "left":
        yield shape("path.front", d=f"M{x + 2} {y + 1}v{depth - 2}M{x + 2} {y + depth / 2 - 3}l-3 3 3 3")
    elif facing:
        back = 1 if facing == "up" else -1
        yield shape(
            "path.front", d=f"M{x + 1} {front}h{BASE_WIDTH - 2}M{middle - 3} {front}l3 {-3 * back} 3 {3 * back}"
        )
    else:
        yield shape("path", d=f"M{x + 8} {y + 8}h32m-32 7h32m-32 7h20", stroke="#8b8577", stroke_width=2)
    if look:
        place = f"translate({middle - 13} {y + depth / 2 - 8})"
        yield shape("path.symbol", d=f"M0 0h26v16H0z{_SYMBOLS[look]}", transform=place)

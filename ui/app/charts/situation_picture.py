"""A situation as a tabletop: bases with their facing, on and against terrain, with markers, and arrows for actions.

Pieces stand in files, each with its words beside it, so that the picture fits a phone and nothing overlaps. What a file
cannot show, such as a third neighbour in contact, is in those words.
"""

import base64
import re
import textwrap
import zlib
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from rulewright.queries import OpenBook
from rulewright.queries.pages.play import COLOURS, Piece, Scene, Tie, scene
from rulewright.queries.pages.wording import printable
from rulewright.ui.app.charts import table_art as art
from rulewright.ui.app.charts.piece_order import Mark, abreast, files
from rulewright.ui.app.charts.table_art import BASE_DEPTH, BASE_WIDTH, shape
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.workers.calls import in_worker

_WIDTH, _LINE, _MOST_PIECES, _MOST_TIES, _ONE_COLUMN = 360, 15, 40, 8, 6
_PAINTS = ("#a33b32", "#2b5c97", "#5b4a8a", "#2f6f5a", "#8a5a17", "#4d5560")
_NAMED = dict(zip(COLOURS, _PAINTS, strict=True)) | {"Gold": "#a87b00"}
_STYLE = f"""
text {{ font: 12px system-ui, -apple-system, "Segoe UI", Roboto, Arial, sans-serif; fill: {art.INK} }}
.name {{ font-size: 14px; font-weight: 700 }} .tie {{ font-style: italic }}
.mark {{ font-weight: 700; font-size: 11px; text-anchor: middle }}
.arrow, .trail {{ fill: none; stroke: #8c1710; stroke-width: 3; marker-end: url(#head) }}
.mutual {{ marker-start: url(#head) }} .trail {{ stroke-width: 2.5; stroke-dasharray: 4 3 }}
.front, .symbol {{ fill: none; stroke: #fff; stroke-width: 2 }} .symbol {{ stroke-width: 1.3 }}
.gone {{ opacity: .4 }} .gone .base {{ stroke-dasharray: 4 3; stroke-width: 2 }}
@media screen and (prefers-color-scheme: dark) {{
  .felt {{ fill: {art.DARK_FELT} }} text:not(.mark) {{ fill: {art.CHALK} }} .base {{ stroke: {art.CHALK} }}
  .arrow, .trail {{ stroke: #ff9d8f }} #head path {{ fill: #ff9d8f }} .gone {{ opacity: .55 }}
  .ground {{ fill: color-mix(in srgb, var(--fill) 24%, #101208) }}
  .ground, .emblem {{ stroke: color-mix(in srgb, var(--edge) 55%, #fff) }}
}}
"""
_HEAD = Markup(
    '<marker id="head" viewBox="0 0 8 8" refX="6" refY="4" markerWidth="4" markerHeight="4"'
    ' orient="auto-start-reverse">'
    '<path d="M0 0 8 4 0 8z" fill="#8c1710" stroke="#fff" stroke-width=".6"/></marker>'
)


def show_situation(book: OpenBook, lines: Iterable[str]) -> None:
    """Raises InputError if the lines cannot be read."""
    draw(picture(in_worker(scene)(book, tuple(lines))))


def picture(table: Scene, marked: Collection[str] = ()) -> Markup:
    """An image, so that nothing in it is live. The `marked` pieces have a ring."""
    if not table.pieces and not table.facts:
        return Markup()
    data = base64.b64encode(printable(_svg(table, marked)).encode()).decode()
    return tag("img.picture", src=f"data:image/svg+xml;base64,{data}", alt=_description(table))


def _description(table: Scene) -> str:
    def of(piece: Piece) -> str:
        place = [f"{'at the edge of' if piece.at_edge else 'on'} {piece.on}"] if piece.on else []
        about = [*piece.kinds, *piece.states, *piece.facts, *place]
        return piece.name + (f" ({', '.join(about)})" if about else "")

    ties = (f"{tie.source} {tie.words} {tie.target}" for tie in table.ties)
    return "; ".join([*map(of, table.pieces), *ties, *table.facts])


def _svg(table: Scene, marked: Collection[str]) -> Markup:
    placed = files(table, _MOST_PIECES)
    count = sum(each.what in ("piece", "name") for marks in placed for each in marks)
    bottoms, drawn = [12.0] * (2 if count > _ONE_COLUMN and placed[1:] else 1), []
    for marks in placed:
        # Terrain within terrain needs the whole width.
        wide = any(each.what == "near" and each.piece.on for each in marks) or len(marks) > 3 * _ONE_COLUMN
        columns = range(len(bottoms)) if wide else [bottoms.index(min(bottoms))]
        width = (_WIDTH - 8) / len(bottoms)
        left, top = 4 + columns[0] * width, max(bottoms[each] for each in columns)
        file = _File(table, marks, marked, left, left + width * len(columns), top)
        drawn += file.shapes()
        for each in columns:
            bottoms[each] = file.y + 16
    y, left_out = max(bottoms) - 6, len(table.pieces) - count
    for words in [*table.facts, *[f"and {left_out} more, not drawn"] * bool(left_out)]:
        for line in _wrapped(words, "", _WIDTH - 24):
            drawn.append(shape("text", line, x=12, y=(y := y + _LINE) - 4))
    looks = sorted({each.look for each in table.pieces if each.sort == "terrain"})
    felt = shape("rect.felt", width="100%", height="100%", fill=art.FELT, stroke="#6b4c2c", stroke_width=6)
    parts = (tag("style", Markup(_STYLE)), _HEAD, *map(art.texture, looks), felt, *drawn)
    size = {"viewBox": f"0 0 {_WIDTH} {y + 6}", "width": str(_WIDTH), "height": str(y + 6)}
    return shape("svg", *parts, xmlns="http://www.w3.org/2000/svg", **size)


def _bare(name: str) -> str:
    return name[1:-1] if name[0] == name[-1] == '"' else name


def _paint_named(name: str) -> str | None:
    return _NAMED.get(_bare(name).partition(" ")[0].capitalize())


def _paints(names: list[str]) -> dict[str, str]:
    """A name keeps its colour from one table to the next, unless another on the table has taken it."""
    found = {name: paint for name in names if (paint := _paint_named(name))}
    for name in sorted(set(names) - set(found)):
        first = zlib.crc32(name.encode(errors="replace")) % len(_PAINTS)
        turn = _PAINTS[first:] + _PAINTS[:first]
        found[name] = next((each for each in turn if each not in found.values()), turn[0])
    return found


def _wrapped(words: str, style: str, room: float) -> list[str]:
    return textwrap.wrap(words, max(6, int(room / (8.4 if style == "name" else 6.3))), max_lines=5, placeholder="…")


class _Box(NamedTuple):
    left: float
    top: float
    bottom: float


class _File:
    """A seam is the space after a mark. It is `tight` where the things on either side of it touch."""

    def __init__(
        self, table: Scene, marks: list[Mark], marked: Collection[str], left: float, right: float, top: float
    ) -> None:
        self.abreast = abreast(table, marks) if right - left > _WIDTH / 2 else {}
        marks = [each for each in marks if not any(each in ground for ground in self.abreast.values())]
        self.table, self.marks, self.marked, self.right, self.y = table, marks, marked, right, top
        self.first = {each.piece.name: n for n, each in reversed(list(enumerate(marks)))}
        self.last = {each.piece.name: n for n, each in enumerate(marks)}
        self.ties = [each for each in table.ties if each.source in self.first and each.target in self.first]
        self.arrows = [each for each in self.ties if each.role in ("action", "left") and each.source != each.target]
        # A unit that must face some other way takes a flank attack in its side, by an arrow round the margin.
        self.sideways = [
            {tie.source, tie.target}
            for tie in self.arrows
            if tie.facing == "aside"
            and any(
                each.source == tie.target
                or (each.target == tie.target and each.facing != "aside" and each.source != tie.source)
                for each in self.arrows
            )
        ]
        self.tight: set[int] = set()
        self.touching = [each for each in self.ties if each.role == "contact" and self._bring_together(each)]
        for n, (what, piece) in enumerate(marks):
            if what == "piece" and piece.at_edge and not {n - 1, n} & self.tight & self._borders(piece):
                self.tight.update(sorted({n - 1, n} & self._borders(piece))[:1])
        self.gaps = {seams[0] for each in self.arrows if (seams := self._seams(each))}
        narrow, depth, deepest = right - left < _WIDTH / 2, 0, 0
        for each in marks:
            depth += (each.what == "near") - (each.what == "far")
            deepest = max(depth, deepest)
        curved = any(not self._seams(each) for each in self.arrows) or any(each.entered for _, each in marks)
        self.left = left + (16 if curved else 4) + 12 * (not narrow)
        self.indent = 10 if narrow else 24
        self.base_at = self.left + self.indent * deepest
        self.boxes: dict[str, _Box] = {}
        self.front: list[Markup] = []

    def _borders(self, piece: Piece) -> set[int]:
        """The seams just within the near and far borders of its ground."""
        return {self.first[piece.on], self.last[piece.on] - 1} if piece.on else set()

    def _seams(self, tie: Tie) -> range:
        """Those between its two ends, if nothing but borders lies between."""
        upper, lower = sorted((tie.source, tie.target), key=self.first.__getitem__)
        seams = range(self.last[upper], self.first[lower])
        clear = all(self.marks[n].what in ("near", "far") for n in seams[1:])
        return seams if clear and {upper, lower} not in self.sideways else range(0)

    def _bring_together(self, tie: Tie) -> bool:
        """A piece is not moved to the edge of its ground for this, unless nothing hangs on where in it one stands."""
        seams, ends = self._seams(tie), [self.marks[self.first[each]].piece for each in (tie.source, tie.target)]
        crossed = {self.marks[n].piece.name for n in seams[1:]}
        if any(each.on in crossed and each.at_edge is False for each in ends):
            return False
        self.tight.update(seams)
        return bool(seams)

    def shapes(self) -> list[Markup]:
        back: list[Markup] = []
        opened: list[float] = []
        for n, (what, piece) in enumerate(self.marks):
            if what == "near":
                opened.append(self.y)
                self.y += art.GROUNDS[piece.look].thickness
            elif what == "far":
                self.y += art.GROUNDS[piece.look].thickness
                top = opened.pop()
                box = self.boxes[piece.name] = _Box(self.left + self.indent * len(opened), top, self.y)
                size = self.right - 4 - 5 * len(opened) - box.left, self.y - top
                back[:0] = art.terrain(piece.name, piece.look, box.left, top, *size, piece.name in self.marked)
            else:
                self._row(n, len(opened))
            self.y += self._seam(n)
        return [*back, *self._bases(), *self.front, *self._arrows()]

    def _seam(self, n: int) -> float:
        if n in self.tight or n == len(self.marks) - 1:
            return 0
        pair = self.marks[n].what, self.marks[n + 1].what
        if n in self.gaps and pair[1] != "far":
            return 30
        if "name" in pair:
            return 5
        return 30 if n - 1 in self.gaps and pair[0] == "far" else 16

    def _row(self, n: int, depth: int) -> None:
        (what, piece), top = self.marks[n], self.y
        right = self.right - _WIDTH / 2 + 12 if piece.name in self.abreast else self.right
        self._label(piece, self.base_at + BASE_WIDTH + 7, right - 7 - 5 * depth)
        if piece.name in self.abreast:
            ground = _File(self.table, self.abreast[piece.name], self.marked, right - 8, self.right, top)
            self.front += ground.shapes()
            self.y = max(self.y, ground.y)
        self.y = max(self.y + (5 if n in self.tight else 2), top + (BASE_DEPTH if what == "piece" else 26))
        if what == "name":
            self.front.append(art.emblem(piece.look, self.base_at + 9, top + 1))
            return
        above, below = n - 1 in self.tight, n in self.tight
        start = self.y - BASE_DEPTH if below and not above else top
        # With the near and far edges taken, there is still the side.
        aside = piece.at_edge and not self._borders(piece) & {n - 1, n} & self.tight
        left = self.left + self.indent * (depth - 1) + 3 if aside else self.base_at
        self.boxes[piece.name] = _Box(left, start, self.y if below else start + BASE_DEPTH)

    def _label(self, piece: Piece, left: float, right: float) -> None:
        def write(words: str, style: str = "") -> None:
            for line in _wrapped(words, style, right - left):
                self.y += _LINE
                self.front.append(shape(f"text.{style or 'small'}", line, x=left, y=self.y - 2))

        name = _bare(piece.name)
        write(name, "name")
        write(
            ", ".join(each for each in piece.kinds if not re.fullmatch(rf"(?i)(the )?{re.escape(each)}( \d+)?", name))
        )
        x = left
        for state in (each if len(each) < 24 else each[:22] + "…" for each in piece.states):
            width = min(len(state) * 6.6 + 12, right - left + 4)
            if x > left and x + width > right:
                x, self.y = left, self.y + 19
            squeezed = {"textLength": str(width - 8), "lengthAdjust": "spacingAndGlyphs"}
            self.front += [
                shape("rect", x=x, y=self.y + 2, width=width, height=16, rx=8, fill="#ffd84d", stroke=art.INK),
                shape("text.mark", state, x=x + width / 2, y=self.y + 14, **squeezed if width > right - left else {}),
            ]
            x += width + 4
        self.y += 19 * bool(piece.states)
        for words in piece.stance:
            write(f"{words} {'to ' * (':' in words)}{_bare(piece.on or '')}", "tie")
        ties = [each for each in self.table.ties if each.source == piece.name]
        ties = [each for each in ties if each.given or each not in self.touching]
        for tie in ties[:_MOST_TIES]:
            write(_tie_words(tie), "tie")
        write(f"and {len(ties) - _MOST_TIES} more" * (len(ties) > _MOST_TIES))
        write(", ".join(piece.facts))

    def _bases(self) -> Iterator[Markup]:
        paints = _paints([each.name for each in self.table.pieces if each.sort == "unit"])
        for piece in (each.piece for each in self.marks if each.what == "piece"):
            left, top, bottom = self.boxes[piece.name]
            if piece.name in self.marked:
                size = {"width": BASE_WIDTH + 8, "height": bottom - top + 8}
                yield shape("rect", x=left - 4, y=top - 4, **size, rx=6, fill=art.RING)
            colour = paints.get(piece.name, art.CARD)
            facing = self._facing(piece) if piece.sort == "unit" else ""
            base = art.base(piece.name, piece.look, colour, left, top, bottom - top, facing)
            yield from [shape("g.gone", *base)] if piece.bearing == "gone" else base
            if piece.entered and piece.on:
                yield shape("path.trail", d=f"M{self.boxes[piece.on].left - 15} {top + 15}H{left - 2}")

    def _facing(self, piece: Piece) -> str:
        """Towards its own target or what is ahead of it; or else as it is attacked; or else outward from an edge."""
        n = self.first[piece.name]
        ahead = next((each.target for each in self.ties if each.source == piece.name and each.role == "ahead"), None)
        if ahead and not any(each.source == piece.name for each in self.arrows):
            return "down" if self.first[ahead] > n else "up"
        for tie in sorted(self.arrows, key=lambda each: (each.source != piece.name, each.facing == "towards")):
            if piece.name == tie.source or (piece.name == tie.target and {tie.source, tie.target} not in self.sideways):
                below = self.first[tie.target if tie.source == piece.name else tie.source] > n
                way = "away" if tie.role == "left" else "towards" if tie.source == piece.name else tie.facing
                if piece.bearing == "fleeing" and way == "towards" and tie.source != piece.name:
                    way = "away"
                return "left" if way == "aside" else "down" if below == (way == "towards") else "up"
        if piece.at_edge and self.boxes[piece.name].left < self.base_at:
            return "left"
        if not piece.at_edge and not {n - 1, n} & self.tight:
            for tie in (each for each in self.ties if each.role in ("measure", "ahead")):
                if piece.name in (tie.source, tie.target):
                    return "down" if max(self.first[tie.source], self.first[tie.target]) > n else "up"
        if piece.bearing == "fleeing" and len({n - 1, n} & self.tight) == 1 and not piece.at_edge:
            return "up" if n in self.tight else "down"
        return "down" if n in self.tight and n - 1 not in self.tight else "up"

    def _arrows(self) -> Iterator[Markup]:
        ways = {(each.source, each.target): each for each in self.arrows}
        for n, tie in enumerate(ways.values()):
            start, end = (self.boxes[each] for each in (tie.source, tie.target))
            start, end = (end, start) if tie.role == "left" else (start, end)
            look = "path.trail" if tie.role == "left" else "path.arrow" + ".mutual" * tie.mutual
            down = 1 if start.top < end.top else -1
            if self._seams(tie):
                x = self.base_at + BASE_WIDTH / 2 + 9 * down * ((tie.target, tie.source) in ways)
                y1, y2 = (start.bottom, end.top) if down > 0 else (start.top, end.bottom)
                reach = 8 if y1 == y2 or abs(y2 - y1) < 12 else -3
                yield shape(look, d=f"M{x} {y1 - reach * down}V{y2 + reach * down}")
            else:
                x, y1, y2 = self.left - 14 + 3 * (n % 3), start.top + 15 + 5 * down, end.top + 15 - 5 * down
                turns = f"H{x + 5}q-5 0 -5 {5 * down}V{y2 - 5 * down}q0 {5 * down} 5 {5 * down}"
                yield shape(look, d=f"M{start.left} {y1}{turns}H{end.left - 1}", style="stroke-width: 2")


def _tie_words(tie: Tie) -> str:
    target = _bare(tie.target)
    if tie.role == "measure":
        return f"{tie.words} to {target}"
    return tie.words.replace("…", target, 1) if "…" in tie.words else f"{tie.words} {target}"

"""A situation as a picture: counters on terrain, with state markers and arrows.

Pieces stand one below another, so that the picture fits a phone and no words overlap. An arrow between neighbours runs
straight, with its words beside it; any other takes a lane in the margin, with a number that its source explains.
"""

import base64
import re
import textwrap
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from markupsafe import Markup

from rulewright.queries import OpenBook
from rulewright.queries.pages.play import COLOURS, Piece, Scene, Tie, scene
from rulewright.queries.pages.wording import printable
from rulewright.ui.app.charts.piece_order import arranged
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.workers.calls import in_worker

_WIDTH, _COUNTER, _LINE, _LANE, _MOST_LANES, _MOST_PIECES = 360, 46, 17, 17, 6, 16
_COUNTERS = ("#a33b32", "#2b5c97", "#5b4a8a", "#2f6f5a", "#8a5a17", "#4d5560")
_GROUNDS = ("#c3d6a4", "#dcc7a0", "#d6c0b4", "#cfd0b2")
_STYLE = """
text { font: 13px system-ui, -apple-system, "Segoe UI", Roboto, Arial, sans-serif; fill: #23261f }
.name { font-size: 15px; font-weight: 700 } .tie { font-style: italic; font-size: 14px } .small { fill: #4a4e44 }
.mark { font-weight: 700; font-size: 12px; text-anchor: middle } .face { font-size: 18px; fill: #fff }
.arrow { fill: none; stroke: #23261f; stroke-width: 2; marker-end: url(#head) } .mutual { marker-start: url(#head) }
"""
_SHAPES = Markup(
    '<marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="4.5" markerHeight="4.5"'
    ' orient="auto-start-reverse"><path d="M0 0 8 4 0 8z" fill="#23261f"/></marker>'
    '<pattern id="grain" width="22" height="18" patternUnits="userSpaceOnUse">'
    '<path d="M2 7l3-4 3 4M13 16l3-4 3 4" fill="none" stroke="#000" stroke-opacity=".08"/></pattern>'
)


def show_situation(book: OpenBook, lines: Iterable[str]) -> None:
    """Raises InputError if the lines cannot be read."""
    draw(picture(in_worker(scene)(book, tuple(lines))))


def picture(table: Scene, marked: Collection[str] = ()) -> Markup:
    """An image, so that nothing in it is live. The `marked` pieces have a ring."""
    if not table.pieces and not table.facts:
        return Markup()
    data = base64.b64encode(printable(_Drawing(table, marked).svg()).encode()).decode()
    return tag("img.picture", src=f"data:image/svg+xml;base64,{data}", alt=_description(table))


def _description(table: Scene) -> str:
    def of(piece: Piece) -> str:
        about = [*piece.kinds, *piece.states, *piece.facts, *([f"on {piece.on}"] if piece.on else [])]
        return piece.name + (f" ({', '.join(about)})" if about else "")

    ties = (f"{tie.source} {tie.words} {tie.target}" for tie in table.ties)
    return "; ".join([*map(of, table.pieces), *ties, *table.facts])


def _shape(name: str, *children: str, **attributes: float | str) -> Markup:
    return tag(name, *children, **{key: str(value) for key, value in attributes.items()})


def _bare(name: str) -> str:
    return name[1:-1] if name[0] == name[-1] == '"' else name


@dataclass
class _Row:
    """`above` are the arrows in the gap over it, and `numbered` those that leave it for a lane or have none."""

    piece: Piece
    above: list[Tie] = field(default_factory=list)
    numbered: list[tuple[int, Tie]] = field(default_factory=list)
    top: float = 0
    bottom: float = 0
    ports: int = 0


class _Drawing:
    def __init__(self, table: Scene, marked: Collection[str]) -> None:
        self.table, self.marked = table, marked
        self.rows = [_Row(piece) for piece in arranged(table, _MOST_PIECES)]
        self.at = {row.piece.name: n for n, row in enumerate(self.rows)}
        self.lanes: list[Tie] = []
        for tie in table.ties:
            if tie.source in self.at:
                self._route(tie)
        self.edge = 8 + _LANE * len(self.lanes) + 4 * bool(self.lanes)
        self.left = self.edge + 10
        self.words_at = self.left + _COUNTER + 12
        self.back: list[Markup] = []
        self.front: list[Markup] = []
        self.y = 10.0

    def _route(self, tie: Tie) -> None:
        upper, lower = sorted((self.at[tie.source], self.at.get(tie.target, -9)))
        heading = lower - upper == 2 and self.rows[upper + 1].piece.name == self.rows[lower].piece.on
        if upper >= 0 and (lower - upper == 1 or heading) and self.rows[lower].piece.on != self.rows[upper].piece.name:
            gap = self.rows[upper + 1].above
            if all({each.source, each.target} == {tie.source, tie.target} for each in gap):
                gap.append(tie)
                return
        has_lane = 0 <= upper < lower and len(self.lanes) < _MOST_LANES
        self.lanes += [tie] * has_lane
        self.rows[self.at[tie.source]].numbered.append((len(self.lanes) * has_lane, tie))

    def svg(self) -> Markup:
        for n, row in enumerate(self.rows):
            self._gap(row)
            self._piece(row)
            ground = row.piece.name if row.piece.sort == "terrain" else row.piece.on
            if ground and ground not in [each.piece.on for each in self.rows[n + 1 : n + 2]]:
                self._ground(self.rows[self.at[ground]])
        for row in self.rows:
            self.front += self._straight(row.above)
        self.front += self._lanes()
        left_out = len(self.table.pieces) - len(self.rows)
        for words in [*self.table.facts, *[f"and {left_out} more, not drawn"] * bool(left_out)]:
            self._write(words, "small", self.left)
        felt = _shape("rect", width="100%", height="100%", fill="#efe9d8")
        drawn = (tag("style", Markup(_STYLE)), _SHAPES, felt, *self.back, *self.front)
        height = self.y + 4
        box = f"0 0 {_WIDTH} {height}"
        return _shape("svg", *drawn, xmlns="http://www.w3.org/2000/svg", viewBox=box, width=_WIDTH, height=height)

    def _write(self, words: str, style: str, x: float) -> None:
        room = int((_WIDTH - 14 - x) / {"name": 8.8, "tie": 7.2}.get(style, 6.8))
        for line in textwrap.wrap(words, room, max_lines=4, placeholder="…"):
            self.front.append(_shape(f"text.{style}", line, x=x, y=self.y + 13))
            self.y += _LINE

    def _gap(self, row: _Row) -> None:
        ways = {self._way(tie) for tie in row.above}
        self.y += 2 * bool(row.above)
        for tie in row.above:
            self._write(f"{self._way(tie)} " * (len(ways) > 1) + tie.words, "tie", self.words_at)
        self.y += 10 * bool(row.above)

    def _way(self, tie: Tie) -> str:
        return "↕" if tie.mutual else "↓" if self.at[tie.source] < self.at[tie.target] else "↑"

    def _piece(self, row: _Row) -> None:
        piece, row.top = row.piece, self.y
        self.y += 6 if piece.sort == "terrain" else 3
        name = _bare(piece.name)
        self._write(name, "name", self.words_at)
        kinds = [kind for kind in piece.kinds if not re.fullmatch(rf"(?i)(the )?{re.escape(kind)}( \d+)?", name)]
        self._write(", ".join(kinds), "small", self.words_at)
        for words in piece.stance:
            self._write(f"{words} {'→ ' * (':' in words)}{_bare(piece.on or '')}", "tie", self.words_at)
        self._markers(piece.states)
        self._write(", ".join(each.replace(" ", "\xa0") for each in piece.facts), "small", self.words_at)
        for number, tie in row.numbered[:8]:
            self.front += self._numeral(number, self.words_at + 7, self.y + 9) if number else []
            self._write(f"{tie.words} {'↔' if tie.mutual else '→'} {_bare(tie.target)}", "tie", self.words_at + 20)
        self._write(f"and {len(row.numbered) - 8} more" * (len(row.numbered) > 8), "small", self.words_at)
        if piece.sort != "terrain":
            self.front += self._counter(piece, row.top)
            self.y = max(self.y, row.top + _COUNTER) + 3
        row.bottom = row.top + _COUNTER
        self.y += 6

    def _counter(self, piece: Piece, top: float) -> Iterator[Markup]:
        others = [each.name for each in self.table.pieces if each.sort != "terrain" and each.name not in COLOURS]
        spare = [colour for colour in COLOURS if colour not in self.at] or COLOURS
        colour = piece.name if piece.name in COLOURS else spare[others.index(piece.name) % len(spare)]
        words = re.findall(r"[^\W_]+", re.sub(r"^(the|unnamed) ", "", piece.name)) or ["?"]
        letters = words[0][0].upper() + (words[-1][:2] if words[-1].isdigit() and words[1:] else words[0][1:2])
        x, size, corner = self.left, _COUNTER, 5 if piece.sort == "unit" else _COUNTER / 2
        if piece.name in self.marked:
            yield _shape("rect", x=x - 4, y=top - 4, width=size + 8, height=size + 8, rx=corner + 4, fill="#f2b705")
        yield _shape("rect", x=x + 1, y=top + 2, width=size, height=size, rx=corner, opacity=0.3)
        yield _shape("rect", x=x, y=top, width=size, height=size, rx=corner, fill=_COUNTERS[COLOURS.index(colour)])
        yield _shape("text.mark.face", letters, x=x + size / 2, y=top + 29)
        if piece.states:
            yield _shape("circle", cx=x + size - 2, cy=top + 3, r=8, fill="#ffd84d", stroke="#23261f")
            yield _shape("text.mark", "!", x=x + size - 2, y=top + 7.5)

    def _markers(self, states: tuple[str, ...]) -> None:
        x: float = self.words_at
        for state in (each if len(each) < 24 else each[:22] + "…" for each in states):
            width = len(state) * 7.2 + 14
            if x > self.words_at and x + width > _WIDTH - 14:
                x, self.y = self.words_at, self.y + 22
            self.front += [
                _shape("rect", x=x, y=self.y + 2, width=width, height=18, rx=9, fill="#ffd84d", stroke="#23261f"),
                _shape("text.mark", state, x=x + width / 2, y=self.y + 15),
            ]
            x += width + 5
        self.y += 23 * bool(states)

    def _ground(self, row: _Row) -> None:
        """Terrain lies under its own row and those of the pieces on it. A kind always has the same colour."""
        self.y = row.bottom = max(self.y, row.top + 40)
        colour = _GROUNDS[zlib.crc32("".join(row.piece.kinds[:1]).encode()) % len(_GROUNDS)]
        box = {"x": self.edge, "y": row.top, "width": _WIDTH - 8 - self.edge, "height": self.y - row.top, "rx": 14}
        ring = ("#f2b705", 4) if row.piece.name in self.marked else ("#00000040", 1)
        self.back += [
            _shape("rect", **box, fill=colour, stroke=ring[0], stroke_width=ring[1]),
            _shape("rect", **box, fill="url(#grain)"),
        ]
        self.y += 8

    def _straight(self, ties: list[Tie]) -> Iterator[Markup]:
        ways = {self._way(tie): tie for tie in ties}
        for n, (way, tie) in enumerate(ways.items()):
            upper, lower = (self.rows[at] for at in sorted((self.at[tie.source], self.at[tie.target])))
            x, ends = self.left + _COUNTER / 2 + (n - (len(ways) - 1) / 2) * 14, (upper.bottom + 4, lower.top - 2)
            start, end = ends[::-1] if way == "↑" else ends
            yield _shape("path.arrow" + ".mutual" * tie.mutual, d=f"M{x} {start}V{end}")

    def _lanes(self) -> Iterator[Markup]:
        for number, tie in enumerate(self.lanes, 1):
            x = self.edge - 4 - _LANE * (number - 0.5)
            (x1, y1), (x2, y2) = self._port(tie.source), self._port(tie.target)
            turn = 6 if y2 > y1 else -6
            path = f"M{x1} {y1}H{x + 6}q-6 0 -6 {turn}V{y2 - turn}q0 {turn} 6 {turn}H{x2}"
            yield _shape("path.arrow" + ".mutual" * tie.mutual, d=path)
            yield from self._numeral(number, x, (y1 + y2) / 2)

    def _port(self, name: str) -> tuple[float, float]:
        row = self.rows[self.at[name]]
        row.ports += 1
        return self.edge if row.piece.sort == "terrain" else self.left - 1, row.top + (30, 20, 10, 40)[row.ports % 4]

    @staticmethod
    def _numeral(number: int, x: float, y: float) -> list[Markup]:
        ring = _shape("circle", cx=x, cy=y, r=7.5, fill="#fff", stroke="#23261f")
        return [ring, _shape("text.mark", str(number), x=x, y=y + 4)]

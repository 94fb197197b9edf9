"""Graphs from and to files. Nothing here fetches anything, or opens any file that a graph names."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeAlias
from typing import Literal as OneOf

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, Place, refuse
from rulewright.ontology.owl.rdf.graph import RW, STRING, Graph, Literal, Value
from rulewright.ontology.storage.files import decode

if TYPE_CHECKING:
    import pyoxigraph

Syntax: TypeAlias = OneOf["turtle", "rdfxml", "jsonld"]
SYNTAX_OF_SUFFIX: dict[str, Syntax] = {".ttl": "turtle", ".owl": "rdfxml", ".rdf": "rdfxml", ".jsonld": "jsonld"}

_NAMES: dict[Syntax, str] = {"turtle": "Turtle", "rdfxml": "RDF/XML", "jsonld": "JSON-LD"}
_CONVERT = "open it in Protégé and save it as Turtle, or run: robot convert --input FILE --output book.ttl"
_UNSUPPORTED = {
    "OWL functional syntax": r"(Prefix|Ontology)\s*\(",
    "Manchester syntax": r"(Prefix|Ontology|Class|ObjectProperty):(\s|$)",
    "the OBO format": r"format-version:|\[Term\]",
}
_COMMENTS = re.compile(r"(?:\s*+#[^\n]*+)*+\s*+")
_XML = re.compile(r"<(\?xml|!--|!DOCTYPE|[\w.-]+(:[\w.-]+)?\s)")
_TURTLE_TOKEN = re.compile(
    "|".join(rf"{q * 3}(?:[^{q}\\]|\\.|{q}(?!{q * 2}))*+(?:{q * 3})?|{q}(?:[^{q}\\]|\\.)*+{q}?" for q in "\"'")
    + r"|<<|<[^<>]*+>|#[^\n]*|\\.",
    re.DOTALL,
)
# What relative IRIs are resolved against: not the file's path, which is no business of the graph's.
BASE = "http://rulewright.invalid/ontology"
# XML cannot hold most control characters, and UTF-8 no lone surrogate, so text with any is stored as a JSON string.
_ESCAPED = RW + "escapedText"
_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff\ufffe\uffff]")


def parse_graph(data: bytes, name: str) -> Graph:
    """The graph in a file of Turtle, RDF/XML, JSON-LD or OWL/XML, whatever the file is called."""
    text = _decoded(data, name)
    start = text[_COMMENTS.match(text).end() :][:2000]  # type: ignore[union-attr]
    for syntax, pattern in _UNSUPPORTED.items():
        if re.match(pattern, start):
            raise refuse(
                "unsupported-syntax", f"this file is in {syntax}, which Rulewright does not read", Place(name), _CONVERT
            )
    if _XML.match(start):
        from rulewright.ontology.owl.rdf.xml_parser import read_xml

        graph = read_xml(text.lstrip(), name, lambda plain: _parsed(plain, "rdfxml", name))
    elif re.match(r"\{|\[\s*(\{|\]\s*$)", start):
        graph = _parsed(_checked_json(text, name), "jsonld", name)
    else:
        graph = _parsed(text, "turtle", name)
    if not graph.nodes:
        raise refuse("empty-ontology", "this file holds no ontology", Place(name))
    return graph


def serialize_graph(graph: Graph, syntax: Syntax) -> bytes:
    import pyoxigraph

    # A prefix is only a convenience, and a namespace with other characters trips some readers.
    prefixes = {prefix: iri for prefix, iri in graph.prefixes.items() if iri.isascii()}
    if syntax == "jsonld":
        # With prefixes, an IRI such as `rw:x` and one of a scheme `rw` could not be told apart.
        prefixes = {}
    try:
        written = pyoxigraph.serialize(quads(graph), format=_format(syntax), prefixes=prefixes)
    except (OSError, ValueError) as error:
        raise refuse("cannot-export", f"this ontology cannot be written as {_NAMES[syntax]}: {error}") from None
    assert written is not None
    return _laid_out(written.decode()).encode() if syntax == "turtle" else written


def _laid_out(turtle: str) -> str:
    """With a blank line between subjects, and with real line breaks in text: OWLAPI 3 reads `\\n` as `n`."""

    def unfolded(string: re.Match[str]) -> str:
        if "\\" not in string[1]:
            return string[0]
        text = re.sub(r"\\.", lambda escape: {"\\n": "\n", "\\t": "\t"}.get(escape[0], escape[0]), string[1])
        return string[0] if text == string[1] else f'"""{text}"""'

    return re.sub(r'"((?:[^"\\]++|\\.)*+)"', unfolded, re.sub(r" \.\n(?!@prefix|$)", " .\n\n", turtle))


def quads(graph: Graph, escaped: bool = True) -> Iterator["pyoxigraph.Quad"]:
    """The triples in pyoxigraph's terms. Unless `escaped`, characters that a file could not hold are replaced."""
    import pyoxigraph

    known: dict[Value, Any] = {}

    def term(value: Value) -> Any:
        if value not in known:
            if not isinstance(value, Literal):
                made: Any = pyoxigraph.BlankNode(value[2:]) if value.startswith("_:") else pyoxigraph.NamedNode(value)
            elif escaped and value.datatype == STRING and _UNFIT.search(value.text):
                made = pyoxigraph.Literal(json.dumps(value.text), datatype=term(_ESCAPED))
            elif value.language:
                made = pyoxigraph.Literal(_UNFIT.sub("\ufffd", value.text), language=value.language)
            else:
                made = pyoxigraph.Literal(_UNFIT.sub("\ufffd", value.text), datatype=term(value.datatype))
            known[value] = made
        return known[value]

    return (pyoxigraph.Quad(term(subject), term(prop), term(value)) for subject, prop, value in graph)


def literal(text: str, datatype: str, language: str) -> Literal:
    """A literal of a file as the graph holds it."""
    if datatype == _ESCAPED:
        try:
            return Literal(str(json.loads(text)) if text.startswith('"') else text)
        except ValueError:
            return Literal(text)
    return Literal(text, STRING if language else datatype, language)


def _format(syntax: Syntax) -> "pyoxigraph.RdfFormat":
    from pyoxigraph import RdfFormat

    return {"turtle": RdfFormat.TURTLE, "rdfxml": RdfFormat.RDF_XML, "jsonld": RdfFormat.JSON_LD}[syntax]


def _decoded(data: bytes, name: str) -> str:
    declaration = re.match(rb"""<\?xml[^>]*encoding=["']([\w.-]{1,30})["']""", data)
    if declaration and not declaration[1].lower().startswith(b"utf"):
        try:
            return data.decode(declaration[1].decode())
        except (LookupError, ValueError):
            pass
    return decode(data, name)


def _checked_json(text: str, name: str) -> str:
    def without_remote_context(pairs: dict[str, Any]) -> dict[str, Any]:
        for key in ("@context", "@import"):
            for context in pairs[key] if isinstance(pairs.get(key), list) else [pairs.get(key)]:
                if isinstance(context, str):
                    message = f"this file needs the JSON-LD context {context[:200]}, and nothing is ever fetched"
                    raise refuse("remote-context", message, Place(name), "put the context in the file")
                if isinstance(context, dict) and len(context) > limits.CONTEXT_TERMS:
                    # The parser follows terms that are defined by one another on its stack.
                    message = f"this file has a JSON-LD context of over {limits.CONTEXT_TERMS:,} terms"
                    raise refuse("too-large", message, Place(name), "save it as Turtle")
        return pairs

    try:
        level = [json.loads(text, object_hook=without_remote_context, parse_int=str)]
    except json.JSONDecodeError as error:
        raise refuse("bad-syntax", f"this is not valid JSON-LD: {error.msg}", Place(name, error.lineno)) from None
    except RecursionError:
        raise too_deep(name) from None
    for _ in range(limits.OWL_NESTING):
        inner = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [value for values in inner for value in values]
    if level:
        raise too_deep(name)
    return text


def too_deep(name: str) -> InputError:
    return refuse("too-deep", f"this file is nested more than {limits.OWL_NESTING} deep", Place(name))


def _about_triples(name: str) -> InputError:
    return refuse("unsupported-syntax", "this file has triples about triples (RDF 1.2), which OWL 2 lacks", Place(name))


def _parsed(text: str, syntax: Syntax, name: str) -> Graph:
    import pyoxigraph

    # The parser would overflow its stack on these if they were nested deeply, so they are looked for first.
    if syntax == "turtle" and "<<" in text and any(token[0] == "<<" for token in _TURTLE_TOKEN.finditer(text)):
        raise _about_triples(name)
    graph = Graph(name)
    known: dict[object, Value] = {}

    def value(term: object) -> Value:
        if isinstance(term, pyoxigraph.NamedNode):
            known[term] = term.value
        elif isinstance(term, pyoxigraph.BlankNode):
            known[term] = f"_:b{len(known)}"
        elif isinstance(term, pyoxigraph.Literal):
            known[term] = literal(term.value, term.datatype.value, term.language or "")
        else:
            raise _about_triples(name)
        return known[term]

    seen = set()
    try:
        for quad in pyoxigraph.parse(text.encode(errors="replace"), _format(syntax), base_iri=BASE):
            subject, prop, held = quad.subject, quad.predicate, quad.object
            triple = (
                known.get(subject) or value(subject),
                known.get(prop) or value(prop),
                known.get(held) or value(held),
            )
            if triple not in seen:
                seen.add(triple)
                graph.nodes.setdefault(str(triple[0]), {}).setdefault(str(triple[1]), []).append(triple[2])
                if len(seen) > limits.TRIPLES:
                    raise refuse("too-large", f"this file is over the limit of {limits.TRIPLES:,} triples", Place(name))
    except (SyntaxError, ValueError, OSError) as error:
        cause = re.sub(r"^Parser error [^:]*: ", "", getattr(error, "msg", None) or str(error))[:300]
        place = Place(name, getattr(error, "lineno", None) or 0)
        raise refuse("bad-syntax", f"this is not valid {_NAMES[syntax]}: {cause}", place) from None
    return graph

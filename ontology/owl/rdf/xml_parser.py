"""XML ontologies: made safe to parse, then read as RDF/XML or as OWL/XML."""

import re
from collections.abc import Callable
from typing import NoReturn
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from rulewright.ontology import limits
from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.owl.axioms.from_triples import SWRL
from rulewright.ontology.owl.axioms.owl_model import DECLARATIONS, Form, Part
from rulewright.ontology.owl.axioms.to_triples import state
from rulewright.ontology.owl.rdf.graph import OWL, PREFIXES, RDF, STRING, TYPE, Graph
from rulewright.ontology.owl.rdf.serialization import BASE, literal, too_deep

_XML = "{http://www.w3.org/XML/1998/namespace}"
_REFERENCE = re.compile(r"&([^\s&;#]+);")
_LONGEST_ENTITY = 2_000


def read_xml(text: str, name: str, read_rdf: Callable[[str], Graph]) -> Graph:
    """`read_rdf` is given RDF/XML with no document type, so with no entities."""
    root = _tree(text, name)
    if root.tag == f"{{{OWL}}}Ontology" and not any(key.startswith(f"{{{RDF}}}") for key in root.attrib):
        return _OwlXml(root, name).graph
    if not any(key.startswith(f"{{{RDF}}}") for key in (root.tag, *root.attrib)):
        message = f"this XML file is neither RDF/XML nor OWL/XML: it starts with <{root.tag.rpartition('}')[2][:40]}>"
        raise refuse("unsupported-syntax", message, Place(name), "save the ontology itself, as Turtle or RDF/XML")
    return read_rdf(tostring(root, encoding="unicode"))


def _tree(text: str, name: str) -> Element:
    """Editors abbreviate namespaces with entities, so short ones are allowed. None may reach outside the file."""
    parser, builder = expat.ParserCreate("utf-8", "}"), TreeBuilder()
    lengths: dict[str, int] = {}
    depth = size = 0

    def refuse_entity(why: str) -> NoReturn:
        place = Place(name, parser.CurrentLineNumber)
        raise refuse("xml-entity", f"this file {why}", place, "save it without entities, or as Turtle")

    def declare(entity: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter:
            refuse_entity(f"has the external or parameter entity {entity[:40]}, which is never read")
        inner = (
            lengths.get(each, 1 if each in ("amp", "lt", "gt", "quot", "apos") else _LONGEST_ENTITY)
            for each in _REFERENCE.findall(value)
        )
        lengths[entity] = len(value) + sum(inner)
        if lengths[entity] > _LONGEST_ENTITY:
            refuse_entity(f"has an entity, {entity[:40]}, that expands to over {_LONGEST_ENTITY:,} characters")

    def start_document_type(_: str, system: str | None, *__: object) -> None:
        if system:
            refuse_entity("has an external document type, which is never read")

    def end_document_type() -> None:
        if sum(lengths.get(match[1], 0) for match in _REFERENCE.finditer(text)) > limits.FILE_BYTES:
            refuse_entity(f"has entities that expand to over {limits.FILE_BYTES >> 20} MB")

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, size
        depth += 1
        # A namespace or a default attribute is written once and repeated on every element.
        size += len(tag) + sum(len(key) + len(value) for key, value in attributes.items())
        if depth > limits.OWL_NESTING:
            raise too_deep(name)
        if size > limits.UNPACKED_BYTES:
            refuse_entity(f"expands to over {limits.UNPACKED_BYTES >> 20} MB")
        builder.start(_qualified(tag), {_qualified(key): value for key, value in attributes.items()})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(_qualified(tag))

    parser.buffer_text = True
    parser.EntityDeclHandler = declare
    parser.StartDoctypeDeclHandler, parser.EndDoctypeDeclHandler = start_document_type, end_document_type
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    try:
        parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        message = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        raise refuse("bad-syntax", message, Place(name, error.lineno)) from None
    return builder.close()


def _qualified(name: str) -> str:
    return "{" + name if "}" in name else name


class _OwlXml:
    """OWL/XML spells out the functional syntax, so each element is a form with the element's name."""

    def __init__(self, root: Element, name: str) -> None:
        self.graph = Graph(name)
        self._base = root.get(_XML + "base") or root.get("ontologyIRI") or BASE
        self._prefixes = PREFIXES | {
            each.get("name", ""): each.get("IRI", "") for each in root.iterfind(f"{{{OWL}}}Prefix")
        }
        element = root
        try:
            ontology = self._iri(root.get("ontologyIRI") or BASE)
            self.graph.add(ontology, TYPE, OWL + "Ontology")
            for element in root:
                self._axiom(element, ontology)
        except (ValueError, KeyError, IndexError):
            about = next((each.get("IRI") for each in element.iter() if each.get("IRI")), None)
            message = (
                f"this is not valid OWL/XML: a <{_head(element)}>{f' about {about}' if about else ''} is malformed"
            )
            raise refuse("bad-syntax", message, Place(name)) from None

    def _axiom(self, element: Element, ontology: str) -> None:
        match _head(element):
            case "Prefix":
                pass
            case "Import":
                self.graph.add(ontology, OWL + "imports", self._iri(element.text or ""))
            case "Annotation":
                prop, value = self._parts(element)
                state(self.graph, Form("AnnotationAssertion", (prop, ontology, value)))
            case "Declaration":
                self._part(element[-1])
            case "DLSafeRule":
                self.graph.add(self.graph.blank(), TYPE, SWRL + "Imp")
            case head:
                state(self.graph, Form(head, self._parts(element)))

    def _parts(self, element: Element) -> tuple[Part, ...]:
        return tuple(self._part(each) for each in element if _head(each) != "Annotation")

    def _part(self, element: Element) -> Part:
        head, text = _head(element), element.text or ""
        if head in DECLARATIONS:
            short = element.get("abbreviatedIRI")
            iri = self._expanded(short) if short else self._iri(element.attrib["IRI"])
            if not iri.startswith(tuple(PREFIXES[each] for each in ("rdf", "rdfs", "owl", "xsd"))):
                self.graph.add(iri, TYPE, DECLARATIONS[head])
            return iri
        match head:
            case "IRI":
                return self._iri(text)
            case "AbbreviatedIRI":
                return self._expanded(text.strip())
            case "AnonymousIndividual":
                return "_:n" + element.attrib["nodeID"].encode().hex()
            case "Literal":
                datatype = self._iri(element.get("datatypeIRI", STRING))
                return literal(
                    text, STRING if datatype == RDF + "PlainLiteral" else datatype, element.get(_XML + "lang", "")
                )
        lead: list[Part] = [int(element.attrib["cardinality"])] if "cardinality" in element.attrib else []
        lead += [self._iri(element.attrib["facet"])] if "facet" in element.attrib else []
        return Form(head, (*lead, *self._parts(element)))

    def _expanded(self, short: str) -> str:
        prefix, _, rest = short.rpartition(":") if short.count(":") < 2 else short.partition(":")
        return self._iri(self._prefixes[prefix] + rest)

    def _iri(self, text: str) -> str:
        from pyoxigraph import NamedNode

        text = text.strip()
        if text.startswith("#"):
            text = self._base.partition("#")[0] + text
        elif not re.match(r"[A-Za-z][\w+.-]*:", text):
            text = self._base + text if self._base.endswith(("#", "/")) else urljoin(self._base, text)
        return NamedNode(text).value


def _head(element: Element) -> str:
    return element.tag.rpartition("}")[2]

"""Zotero's RDF export."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from catalog.formats.library.zotero_items import MAX_EXPORT_SIZE, TOO_LARGE, Collection, ZoteroItem, records
from catalog.formats.record import BadFile, Item, Refusal
from catalog.formats.source import Source
from catalog.formats.xml_stream import MAX_DEPTH, root_name

_NAMESPACES = ("http://www.zotero.org/namespaces/export#", "http://purl.org/net/biblio#")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff\ufffe\uffff]")  # pasted from PDFs, and written as they are
_RENAMED = {
    "abstract": "abstractNote",
    "description": "extra",
    "dateSubmitted": "accessDate",
    "coverage": "archiveLocation",
    "alternative": "journalAbbreviation",
}
_TYPES_OF_CLASSES = {"Memo": "note", "Attachment": "attachment"}
_MAX_CONTAINERS = 4  # a section of a volume of a series


def recognises(source: Source) -> bool:
    return root_name(source) == "RDF" and any(namespace in source.head for namespace in _NAMESPACES)


def read(source: Source) -> Iterator[Item]:
    nodes, fault = _parse(source)
    graph = _Graph(nodes)
    yield from records(graph.items(), graph.collections())
    if fault:
        yield fault


class _Builder(TreeBuilder):
    """Drops the namespaces, and keeps each finished node of the top level with its line."""

    def __init__(self) -> None:
        super().__init__()
        self.parser = DefusedXMLParser(target=self)
        self.nodes: list[Element] = []
        self.depth = 0

    def start(self, tag: Any, attributes: dict[Any, Any], /) -> Element:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise BadFile(f"the XML is nested more than {MAX_DEPTH} deep, which is the limit")
        attributes = {name.rpartition("}")[2]: value for name, value in attributes.items()}
        if self.depth == 2:
            attributes["line"] = str(self.parser.parser.CurrentLineNumber)
        return super().start(tag.rpartition("}")[2], attributes)

    def end(self, tag: str, /) -> Element:
        element = super().end(tag.rpartition("}")[2])
        self.depth -= 1
        if self.depth == 1:
            self.nodes.append(element)
        return element


def _parse(source: Source) -> tuple[list[Element], Refusal | None]:
    builder, size = _Builder(), 0
    try:
        with source.text() as text:
            while chunk := text.read(1 << 20):
                chunk = _NOT_IN_XML.sub(" ", chunk)
                builder.parser.feed(chunk if size else chunk.lstrip())
                if (size := size + len(chunk)) > MAX_EXPORT_SIZE:
                    raise BadFile(TOO_LARGE)
        builder.parser.close()
    except DefusedXmlException as error:
        raise BadFile("the XML declares entities of its own, which Claimbook does not expand") from error
    except ParseError as error:
        cause = f"not valid XML: {ErrorString(error.code)}; the rest of the file, with its collections, was not read"
        return builder.nodes, Refusal(f"line {error.position[0]}", cause)
    return builder.nodes, None


def _text(node: Element, path: str = ".") -> str:
    found = node.find(path)
    return "" if found is None else "".join(found.itertext()).strip()


def _type_of(node: Element) -> str:
    return _text(node, "itemType") or _TYPES_OF_CLASSES.get(node.tag, "")


class _Graph:
    """A node stands within the property that has it as its value, or at the top, where properties refer to it."""

    def __init__(self, nodes: list[Element]) -> None:
        self.nodes = nodes
        self.by_id = {
            name: each for node in nodes for each in node.iter() if (name := each.get("about") or each.get("nodeID"))
            if len(each) or "about" in each.attrib
        }  # fmt: skip
        self.parents = Counter(
            child for node in nodes for name in ("link", "isReferencedBy", "isPartOf") for child in self._of(node, name)
        )

    def _value(self, property_: Element) -> Element | None:
        if len(property_):
            return property_[0]
        return self.by_id.get(property_.get("resource") or property_.get("nodeID") or "")

    def _of(self, node: Element, name: str) -> list[Element]:
        return [value for each in node.iterfind(name) if (value := self._value(each)) is not None]

    def collections(self) -> dict[str, Collection]:
        nodes = {name: node for name, node in self.by_id.items() if node.tag == "Collection"}
        found = {name: Collection(_text(node, "title")) for name, node in nodes.items()}
        for name, node in nodes.items():
            for member in (part.get("about", "") for part in self._of(node, "hasPart")):
                if member in found:
                    found[member].parent = name
                else:
                    found[name].members.append(member)
        return found

    def items(self) -> list[ZoteroItem]:
        in_collections = (
            part[0] for node in self.nodes if node.tag == "Collection" for part in node.iterfind("hasPart") if len(part)
        )
        children = _TYPES_OF_CLASSES.values()
        return [
            self._item(node)
            for node in (*self.nodes, *in_collections)
            if (kind := _type_of(node)) and not (kind in children and self.parents[node])
        ]

    def _item(self, node: Element) -> ZoteroItem:
        place = f"line {node.get('line')}" if "line" in node.attrib else node.get("about", "")
        item = ZoteroItem(place, node.get("about") or place, _type_of(node))
        item.related = [each.get("resource", "") for each in node.iterfind("relation")]
        if item.type in _TYPES_OF_CLASSES.values():
            self._add_child(item, node)
            return item
        for each in node:
            self._add_property(item, each)
        self._add_containers(item, node)
        return item

    def _add_property(self, item: ZoteroItem, property_: Element) -> None:
        name, value = property_.tag, self._value(property_)
        if name in ("itemType", "isPartOf", "displayTitle") or (name == "type" and "resource" in property_.attrib):
            return
        if name == "relation":
            item.fields["related"] = "yes"
        elif value is None:
            self._add_text(item, name, _text(property_))
        elif name in ("link", "isReferencedBy"):
            self._add_child(item, value)
        elif value.tag == "Seq":
            for person in self._of(value, "li"):
                given = _text(person, "givenName") or _text(person, "givenname")
                item.add_creator(name.removesuffix("s"), given, _text(person, "surname") or _text(person, "name"))
        elif name == "publisher":
            item.fields |= {"publisher": _text(value, "name"), "place": _text(value, ".//locality")}
        elif name == "presentedAt":
            item.fields["conferenceName"] = _text(value, "title")
        elif value.tag == "AutomaticTag":
            item.automatic_tags.append(_text(value))
        else:
            item.fields.setdefault({"URI": "url", "LCC": "callNumber"}.get(value.tag, name), _text(value, "value"))

    def _add_text(self, item: ZoteroItem, name: str, text: str) -> None:
        scheme, _, rest = text.partition(" ")
        if name == "subject":
            item.tags.append(text)
        elif name == "identifier" and scheme in ("DOI", "ISBN", "ISSN"):
            item.fields.setdefault(scheme, rest)
        else:
            item.fields.setdefault(_RENAMED.get(name, name), text)

    def _add_containers(self, item: ZoteroItem, node: Element) -> None:
        """Zotero writes an article's own DOI, volume and issue into its journal."""
        waiting = self._of(node, "isPartOf")
        for _ in range(_MAX_CONTAINERS):
            if not waiting:
                return
            container = waiting.pop(0)
            title = {"Series": "series", "Part": "section"}.get(container.tag, "publicationTitle")
            for each in container[:50]:
                text = _text(each)
                if each.tag == "isPartOf":
                    waiting += [value] if (value := self._value(each)) is not None else []
                elif each.tag == "title":
                    item.fields.setdefault(title, text)
                elif container.tag == "Series":
                    names = {"alternative": "seriesTitle", "identifier": "seriesNumber"}
                    item.fields.setdefault(names.get(each.tag, "seriesText"), text)
                elif text.startswith("DOI ") and self.parents[container] > 1:  # it would make one paper of them all
                    item.fields["DOI of a journal that several items share"] = text
                else:
                    self._add_text(item, each.tag, text)

    def _add_child(self, item: ZoteroItem, node: Element) -> None:
        key, kind = node.get("about", "").removeprefix("#item_"), _type_of(node)
        if kind == "note":
            item.notes.append((key, _text(node, "value")))
        elif kind == "attachment":
            item.notes.append((key, _text(node, "description")))
            files = [each for name in ("path", "resource") for each in node.iterfind(name)]
            if files:
                item.paths.append(files[0].get("resource") or _text(files[0]))
            elif _text(node, "linkMode") == "3":  # a link, not a copy
                item.links.append(_text(node, "identifier"))
            elif _text(node, "type") == "application/pdf":
                item.fields["attachments (exported without their files)"] = "yes"

"""Better BibTeX's own JSON, which has Zotero's items as they are. Its "Better CSL JSON" is a dialect of JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

from catalog.formats.json_dialects.parts import Json, part, parts, text
from catalog.formats.json_stream import without_remarks
from catalog.formats.library.zotero_items import MAX_EXPORT_SIZE, TOO_LARGE, Collection, ZoteroItem, records
from catalog.formats.record import BadFile, Item, Refusal
from catalog.formats.source import Source

_START = re.compile(r'\{\s*"(?:config|collections|items|version)"\s*:')
# The collections may come first, and fill the whole head.
_SIGN = re.compile(r'"BetterBibTeX JSON"|"itemType"\s*:|\A\{\s*"collections"\s*:\s*\{\s*"[A-Z0-9]{8}"\s*:')
_REMARK = re.compile(r"^(?://|#|```).*", re.MULTILINE)
_BOOKKEEPING = frozenset(
    {"itemID", "itemKey", "itemType", "key", "libraryID", "version", "uri", "select", "dateAdded", "dateModified"}
)


def recognises(source: Source) -> bool:
    head = without_remarks(source.head)
    return bool(_START.match(head) and _SIGN.search(head))


def read(source: Source) -> Iterator[Item]:
    export = _load(source)
    collections = _collections(export.get("collections"))
    items = []
    for number, value in enumerate(_list(export.get("items")), 1):
        if not isinstance(value, dict):
            yield Refusal(f"item {number}", "not a JSON object")
            continue
        items.append(item := _item(value, f"item {number}"))
        for key in map(text, _list(value.get("collections"))):
            if key in collections:
                collections[key].members.append(item.id)
    ids = {text(value.get("uri")): text(value.get("itemID")) for value in parts(export.get("items"))}
    for item in items:
        item.related = [ids.get(uri, "") for uri in item.related]
    yield from records(items, collections)


def _load(source: Source) -> Json:
    with source.text() as file:
        written = file.read(MAX_EXPORT_SIZE + 1)
    if len(written) > MAX_EXPORT_SIZE:
        raise BadFile(TOO_LARGE)
    try:
        return part(json.loads(_REMARK.sub("", written.lstrip("\ufeff")), strict=False))
    except json.JSONDecodeError as error:
        raise BadFile(f"not valid JSON: {error.msg} (line {error.lineno}); export it again") from error
    except (RecursionError, ValueError) as error:
        raise BadFile("the JSON is nested too deeply, or holds a number that is too long") from error


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _collections(written: Any) -> dict[str, Collection]:
    by_key = {key: part(value) for key, value in part(written).items()}
    found = {
        key: Collection(text(value.get("name")), text(value.get("parent")), list(map(text, _list(value.get("items")))))
        for key, value in by_key.items()
    }
    for key, value in by_key.items():
        for child in found.keys() & map(text, _list(value.get("collections"))):
            found[child].parent = key
    return found


def _item(value: Json, place: str) -> ZoteroItem:
    item = ZoteroItem(place, text(value.get("itemID")) or place, text(value.get("itemType")))
    item.fields = {
        name: text(given) for name, given in value.items() if name not in _BOOKKEEPING and isinstance(given, str | int)
    }
    relations = value.get("relations")
    item.related = list(map(text, _list(part(relations).get("dc:relation", relations))))
    item.fields["related"] = "yes" if item.related else ""
    for creator in parts(value.get("creators")):
        family = text(creator.get("lastName") or creator.get("name"))
        item.add_creator(text(creator.get("creatorType")) or "author", text(creator.get("firstName")), family)
    for tag in _list(value.get("tags")):
        is_automatic = part(tag).get("type") == 1
        (item.automatic_tags if is_automatic else item.tags).append(text(part(tag).get("tag", tag)))
    children = [value] if item.type in ("note", "attachment") else _list(value.get("notes"))
    for child in (*children, *parts(value.get("attachments"))):
        _add_child(item, child if isinstance(child, dict) else {"note": child})
    return item


def _add_child(item: ZoteroItem, child: Json) -> None:
    item.notes.append((text(child.get("key") or child.get("itemID")), text(child.get("note"))))
    if path := text(child.get("path") or child.get("localPath") or child.get("defaultPath")):
        item.paths.append(path)
    elif child.get("linkMode") in ("linked_url", 3):
        item.links.append(text(child.get("url")))
    if child.get("annotations"):
        item.fields["annotations in PDFs"] = "yes"

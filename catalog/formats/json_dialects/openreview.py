"""OpenReview notes of API v1 and v2. Replies are no papers, but give their forum's decision and review scores."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from catalog.formats import appearances, json_stream
from catalog.formats.json_dialects.parts import Dialect, Json, keys, part, parts, people, prose, text, texts
from catalog.formats.record import AppearanceEntry, BadFile, Item, Record, attempt
from catalog.formats.unused import UnusedFields

_GROUP = re.compile(r"(?P<venue>[^\s]+?)/(?P<year>(?:19|20)\d\d)(?:/(?P<rest>.*))?$")
_ONLY_SUBMITTED = re.compile(r"\bsubmitted\b", re.IGNORECASE)  # "Submitted to ICLR 2023", "ICLR 2022 Submitted"
_SCORE_KEYS = ("rating", "recommendation", "overall", "overall_recommendation", "overall_rating", "overall_score")
_REPLY_LISTS = ("notes", "replies", "directReplies", "reviews", "submissions")
_USED_OF_CONTENT = keys("title abstract authors code keywords venue venueid")


@dataclass(slots=True)
class _Verdict:
    decision: str = ""
    scores: dict[str, float] = field(default_factory=dict)  # by review, since a dump may hold one twice


class OpenReview(Dialect):
    used_keys = keys("id forum content details invitation invitations pdate cdate").union(_REPLY_LISTS)

    def recognises(self, value: Json) -> bool:
        if not isinstance(value.get("content"), dict):
            return False
        is_second_version = isinstance(value["content"].get("title"), dict)
        return is_second_version or not value.keys().isdisjoint(("invitation", "invitations", "replyto", "cdate"))

    def read(self, value: Json, place: str) -> Iterator[Item]:
        if _is_paper(value):
            yield attempt(place, self.record, value)

    def name_unused(self, value: Json, unused: UnusedFields) -> None:
        if _is_paper(value):
            unused.add_filled(value["content"], _USED_OF_CONTENT, "content.")
            super().name_unused(value, unused)

    def record(self, value: Json) -> Record:
        content = _content(value)
        forum = text(value.get("forum") or value.get("id"))
        verdict = self._verdicts.get(forum, _Verdict())
        listing = _listing(value, content)
        if listing.decision in ("oral", "spotlight", "poster", "withdrawn") or not verdict.decision:
            decision = listing.decision
        else:
            decision = verdict.decision
        names = people(content.get("authors"), "fullname", "name", given_first=True)
        return Record(
            title=prose(content, "title"),
            abstract=prose(content, "abstract"),
            authors=[author for author in names if not author.name.lower().startswith("anonymous")],
            listings=[replace(listing, decision=decision, review_scores=tuple(verdict.scores.values()))],
            identifiers=[("openreview", forum)],
            code_links=re.findall(r"https?://[^\s)\]]+", text(content.get("code"))),
            keywords=texts(content.get("keywords"), ";,"),
        )

    @cached_property
    def _verdicts(self) -> dict[str, _Verdict]:
        """From a pass of its own, because replies may stand anywhere in the file."""
        verdicts: dict[str, _Verdict] = defaultdict(_Verdict)
        with suppress(BadFile):  # the main pass reports it
            for value in json_stream.values(self.source):
                for note in _notes_in(value.content if isinstance(value, json_stream.Value) else None):
                    if _is_reply(note):
                        _take_down(note, verdicts[text(note.get("forum") or note.get("replyto"))])
        return verdicts


def edition(group: str) -> AppearanceEntry:
    """From a group's id, such as "ICLR.cc/2020/Conference" or "aclweb.org/ACL/2022/Workshop/RepL4NLP"."""
    found = _GROUP.match(group.split("/-/")[0])
    if not found:
        return AppearanceEntry()
    venue = appearances.listing(re.sub(r"\.(?:cc|org|com|io|net|ai)$", "", found["venue"].split("/")[-1])).venue
    track = (found["rest"] or "").split("/")
    if track[0].lower() == "workshop":
        venue = " ".join([venue, "Workshop", *track[1:2]])
    return AppearanceEntry(venue, int(found["year"]))


def _content(note: Json) -> Json:
    return {key: item.get("value") if isinstance(item, dict) else item for key, item in part(note["content"]).items()}


def _is_paper(note: Json) -> bool:
    return not _is_reply(note) and not note.get("referent")  # a revision refers to its note


def _is_reply(note: Json) -> bool:
    return bool(note.get("replyto")) or (note.get("forum") not in (None, note.get("id")) and "id" in note)


def _notes_in(value: Any, depth: int = 0) -> Iterator[Json]:
    if isinstance(value, dict) and depth < 5:
        if isinstance(value.get("content"), dict):
            yield value
        for holder in (value, part(value.get("details"))):
            for key in _REPLY_LISTS:
                for inner in parts(holder.get(key)):
                    yield from _notes_in(inner, depth + 1)


def _take_down(reply: Json, verdict: _Verdict) -> None:
    content = _content(reply)
    invitation = text(reply.get("invitation") or reply.get("invitations")).lower()
    is_meta_review = "meta_review" in invitation
    if decision := appearances.decision(text(content.get("decision"))):
        verdict.decision = decision
    elif is_meta_review:  # which is the decision where a venue posts no other
        verdict.decision = verdict.decision or appearances.decision(text(content.get("recommendation")))
    elif "review" in invitation.rpartition("/")[2] or not invitation:
        written = next((content[key] for key in _SCORE_KEYS if content.get(key) is not None), "")
        for score in appearances.scores(str(written))[:1]:
            verdict.scores[text(reply.get("id")) or str(len(verdict.scores))] = score


def _listing(note: Json, content: Json) -> AppearanceEntry:
    label, venue_id = text(content.get("venue")), text(content.get("venueid"))
    invitation = text(note.get("invitation") or note.get("invitations"))
    labelled = appearances.listing(label.removeprefix("Submitted to "))
    found = edition(invitation) or edition(venue_id) or labelled
    if not found.year:  # a journal, such as TMLR
        found = AppearanceEntry(
            invitation.split("/")[0] or found.venue, _year_of(note.get("pdate") or note.get("cdate"))
        )
    state = f"{venue_id.rpartition('/')[2]} {invitation.rpartition('/')[2]}".replace("_", " ")
    decision = appearances.decision(state) or appearances.decision(label)
    # Until a paper is accepted, its venueid ends in "Submission" or names a stage of review.
    # In API v1 only its venue tells: a paper that was turned down has the conference's venueid, and a pdate too.
    is_undecided = re.search("Submission|Review|Pending", venue_id) or _ONLY_SUBMITTED.search(label)
    if not decision and note.get("pdate") and venue_id and not is_undecided:
        decision = "accepted"
    return replace(found, decision=decision)


def _year_of(milliseconds: Any) -> int | None:
    is_date = isinstance(milliseconds, int) and 0 < milliseconds < 7 * 10**12
    return datetime.fromtimestamp(milliseconds / 1000, UTC).year if is_date else None

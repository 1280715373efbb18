"""The tools that a member's token adds. Their docstrings are what an assistant reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Literal

from django.urls import reverse
from pydantic import Field

from catalog.mcp import facts, lookups
from catalog.mcp.answers import MAX_LIMIT, Answer, Refusal, Text, link, shortened
from catalog.mcp.papers import PaperName
from catalog.models import Annotation, ApiToken, ChangeSet, Claim, Role, Tag, has_role
from catalog.services import editing
from catalog.services.history import Changes, change_set
from catalog.services.taxonomy import tagging
from catalog.services.team import api_tokens
from catalog.text.plurals import counted
from catalog.text.quotes import locate

Kind = Literal["note", "question", "strength", "weakness", "reproduced", "failed to reproduce"]


@dataclass(frozen=True)
class Member:
    """Whoever holds the token. It is looked up for each call, so a revocation or a new role holds at once."""

    secret: str = field(repr=False)

    def token(self) -> ApiToken:
        if not (token := api_tokens.use(self.secret.encode(errors="replace"))):
            raise Refusal(
                "The token in CLAIMBOOK_TOKEN is unknown or was revoked, or its account was removed. "
                f"Make one at {link(reverse('tokens'))}, or unset it to read only, and start the server again."
            )
        return token

    def why_not_write(self) -> str:
        """Empty if they may."""
        return _why_not_write(self.token())

    def tag_papers(
        self,
        papers: Annotated[list[PaperName], Field(min_length=1, max_length=MAX_LIMIT)],
        tag: Annotated[Text, Field(description="It is made if there is none. `filter` lists those in use.")],
        remove: bool = False,
    ) -> Answer:
        """Put a tag on papers, or take it off. The whole team sees it. It is recorded in the history under the
        token's holder, and can be undone there."""
        ids = list(dict.fromkeys(lookups.paper_called(handle).pk for handle in papers))
        with self._writing("") as changes:
            if not (row := Tag.named(tag) if remove else tagging.name_called(changes, Tag, tag)):
                raise Refusal(f"There is no tag “{shortened(tag, 80)}”.")
            count = (tagging.remove_tag if remove else tagging.add_tag)(changes, ids, row)
            told = tagging.ACTIONS_IN_BULK["remove tag" if remove else "add tag"][1]
            changes.summary = f"{told.format(row, counted(count))}, through an assistant"
        return {"tag": row.name, "changed": count, "papers": list(facts.papers(ids).values())} | _recorded(changes)

    def annotate_paper(
        self,
        paper: PaperName,
        body: Annotated[str, Field(min_length=1, max_length=20_000, pattern=r"^[^\x00]*$", description="Markdown.")],
        kind: Kind = "note",
        claim: Annotated[Text | None, Field(description="The id of the paper's claim that it is about.")] = None,
        quote: Annotated[Text | None, Field(description="Or the words of the abstract that it is about.")] = None,
        private: Annotated[bool, Field(description="Only the token's holder sees it, and not through here.")] = False,
    ) -> Answer:
        """Add a note to a paper, in the name of the token's holder, when they ask for one. The whole team sees it
        unless it is private. It is recorded in the history, and can be undone there."""
        if not body.strip():
            raise Refusal("The note is empty.")
        note = Annotation(paper=lookups.paper_called(paper), body=body.strip(), kind=kind, is_private=private)
        if quote:
            text = note.paper.text.plain if note.paper.text else ""
            if not (span := locate(quote, text)):
                raise Refusal("These words are not in the abstract. Copy them exactly, or leave `quote` out.")
            note.quote = text[span[0] : span[1]]
        with self._writing("Annotated a paper, through an assistant") as changes:
            note.claim = Claim.with_public_id(claim) if claim else None
            if claim and (not note.claim or note.claim.is_rejected):
                raise Refusal("No claim has this id, or it was rejected.")
            note.clean()
            editing.save(changes, note)
        shown = {"id": note.pk, "paper": note.paper.public_id, "title": note.paper.plain_title, "private": private}
        return shown | {"url": link(note.get_absolute_url())} | _recorded(changes)

    @contextmanager
    def _writing(self, summary: str) -> Iterator[Changes]:
        token = self.token()
        if cause := _why_not_write(token):
            raise Refusal(cause)
        with change_set(summary, token.owner, ChangeSet.Entrance.API) as changes:
            yield changes


def _why_not_write(token: ApiToken) -> str:
    if not has_role(token.owner, Role.REVIEWER):
        return f"Tagging and annotating need the role of {Role.REVIEWER}, which {token.owner} lacks."
    return ""


def _recorded(changes: Changes) -> Answer:
    action = changes.change_set
    return {"by": str(changes.actor), "history": action and link(reverse("action", args=[action.pk]))}

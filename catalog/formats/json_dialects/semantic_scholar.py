"""Replies of Semantic Scholar's Graph API, and its bulk data sets, whose keys are in lower case."""

from catalog.formats import appearances, work_types
from catalog.formats.cleaning import MAX_VENUE_LENGTH
from catalog.formats.json_dialects.parts import Dialect, Json, keys, part, people, prose, text, texts
from catalog.formats.publisher_html import cleaned
from catalog.formats.record import AppearanceEntry, Record
from catalog.text.venues import known_venue

_SCHEMES = {"DOI": "doi", "ArXiv": "arxiv", "ACL": "acl", "PubMed": "pubmed"}


class SemanticScholar(Dialect):
    used_keys = keys(
        "paperId corpusid externalIds externalids openaccessinfo doi arxiv acl pubmed arxivId title abstract authors "
        "venue journal publicationVenue publicationTypes publicationtypes year publicationDate publicationdate url "
        "openAccessPdf"
    )

    def recognises(self, value: Json) -> bool:
        return not value.keys().isdisjoint(("paperId", "corpusId", "corpusid"))

    def record(self, value: Json) -> Record:
        corpus_id = text(value.get("corpusid"))
        value = {key.lower(): item for key, item in value.items()}
        open_access = part(value.get("openaccessinfo"))
        external = part(value.get("externalids")) or part(open_access.get("externalids"))
        record = Record(
            title=prose(value, "title"),
            abstract=prose(value, "abstract"),
            authors=people(value.get("authors"), "name"),
            listings=[_listing(value)],
            identifiers=[
                *((scheme, text(external.get(key) or value.get(scheme))) for key, scheme in _SCHEMES.items()),
                ("arxiv", text(value.get("arxivid"))),
                ("semantic_scholar", text(value.get("paperid"))),
            ],
            links=[
                text(value.get("url")),
                text(part(value.get("openaccesspdf")).get("url")),
                text(open_access.get("url")),
            ],
        )
        # The bulk files of papers and of abstracts may share nothing else. The other bulk files describe no paper.
        if corpus_id and (record.title or record.abstract):
            record.identifiers += [("semantic_scholar", each) for each in (record.links[0], f"CorpusID:{corpus_id}")]
        return cleaned(record)


def _listing(paper: Json) -> AppearanceEntry:
    journal = part(paper.get("journal"))
    name = text(journal.get("name"))
    year = appearances.year(paper.get("year")) or appearances.year_in(paper.get("publicationdate"))
    listing = appearances.listing(text(paper.get("venue")) or name, year)
    if listing.venue == appearances.PREPRINT_SERVER:
        return appearances.detailed(listing, work_type=work_types.PREPRINT)
    if appearances.listing(name).venue == appearances.PREPRINT_SERVER:  # as it is for many a conference's paper
        journal, name = {}, ""
    volume = text(journal.get("volume")).strip()
    work_type = _work_type(paper, listing.venue, bool(volume))
    return appearances.detailed(
        listing, work_type=work_type, container=name, volume=volume, pages=text(journal.get("pages"))
    )


def _work_type(paper: Json, venue: str, has_volume: bool) -> str:
    """Conference papers are tagged "JournalArticle" too, so that tag alone proves nothing."""
    tags, kind = texts(paper.get("publicationtypes")), text(part(paper.get("publicationvenue")).get("type"))
    if known := known_venue(venue[:MAX_VENUE_LENGTH]) if venue else None:
        kind = "journal" if known.journal else "conference"
    if kind == "conference" or ("Conference" in tags and kind != "journal"):
        return work_types.CONFERENCE_PAPER
    if kind == "journal" or ("JournalArticle" in tags and has_volume):
        return work_types.JOURNAL_ARTICLE
    return work_types.CHAPTER if "BookSection" in tags else ""

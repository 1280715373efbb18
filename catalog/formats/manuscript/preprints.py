"""Whether a reference cites a preprint and names no venue."""

import re

from catalog.pdf.layout import ReferenceEntry

PREPRINT_SERVER = re.compile(
    r"ar ?xiv|\bcorr\b|(?:bio|med|chem|tech)rxiv|\bssrn\b|pre-?print|\babs/\d{4}\.\d", re.IGNORECASE
)
_LINK = re.compile(r"https?: ?\S+")
_VENUE = re.compile(
    r"\b(?:In:? (?!(?i:arxiv|corr|preprint|eprint))[A-Z\d]|Proc\b|Trans\b|Conf\b|Adv\b|Nature\b|Science \d"
    r"|(?i:proceedings|conference|workshop|symposium|journal|transactions|advances in|annual meeting|findings of"
    r"|to appear|accepted|in press|published)\b"
    r"|(?:NeurIPS|NIPS|ICLR|ICML|CVPR|ICCV|ECCV|WACV|BMVC|[ETA]?ACL|NAACL|EMNLP|COLING|COLM|AAAI|IJCAI|AISTATS|UAI"
    r"|KDD|SIGIR|WWW|[JT]MLR|T?PAMI|IJCV|ICASSP|ICRA|IROS|CoRL|MICCAI|Interspeech)(?![A-Za-z]))"
)


def cites_preprint(reference: ReferenceEntry) -> bool:
    """Many entries give an arXiv link beside their venue, and those are as they should be."""
    _, title, after = reference.text.partition(reference.title) if reference.title else ("", "", "")
    source = after if title else reference.text
    is_on_server = reference.arxiv or PREPRINT_SERVER.search(source)
    has_publisher_doi = reference.doi and not reference.doi.startswith(("10.48550/", "10.1101/", "10.2139/"))
    return bool(is_on_server) and not has_publisher_doi and not _VENUE.search(_LINK.sub("", source))

"""What a link in a reading list leads to, by its address and by its label."""

import re

from catalog.text import identifiers

_PAPER_WORDS = "papers?|pdf|arxiv|abs|abstract|openreview|doi|preprint|publication|article|论文|alphaxiv|biorxiv"
_CODE_WORDS = "codes?|github|gitlab|repo|repository|implementation|pytorch|tensorflow|jax|keras|torch|caffe|代码"
_OTHER_WORDS = (
    "links?|url|html|web|website|site|project|page|homepage|home|demo|videos?|slides?|poster|talk|blog|post|data"
    "|datasets?|models?|weights|checkpoints?|bib|bibtex|cite|citation|notes?|summary|review|supp|supplement|appendix"
    "|supplementary|material|official|unofficial|source|hugging|face|huggingface|hf|colab|leaderboard|here|this|full"
    "|text|download|python|matlab|reference|author|tweet|twitter|youtube|docs|and|to|the|v\\d"
)
_LABEL_WORD = re.compile(f"{_PAPER_WORDS}|{_CODE_WORDS}|{_OTHER_WORDS}")
_PAPER_LABEL = re.compile(rf"\b(?:{_PAPER_WORDS})\b", re.IGNORECASE)
_CODE_LABEL = re.compile(rf"\b(?:{_CODE_WORDS})\b", re.IGNORECASE)
_OF_PUBLISHER = re.compile(
    r"https?://(?:[\w-]{1,40}\.){0,3}(?:(?:thecvf|nature|sciencedirect|springer|wiley|mdpi|cell|tandfonline|sagepub"
    r"|oup|ssrn)\.com|(?:cv-foundation|jmlr|aaai|ijcai|aclweb|aclanthology|biorxiv|medrxiv|science|pnas|plos|jair|vldb"
    r"|usenix|frontiersin|isca-archive|roboticsproceedings|semanticscholar|iacr|jstor|aps)\.org|(?:dl\.acm"
    r"|ieeexplore\.ieee)\.org|(?:papers|proceedings)\.(?:nips|neurips)\.cc|mlr\.press|ecva\.net|researchgate\.net"
    r"|distill\.pub|direct\.mit\.edu|hal\.science|ncbi\.nlm\.nih\.gov)/.{4}",
    re.IGNORECASE,
)
_OF_CODE = re.compile(r"https?://(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)/[^/]+/.", re.I)
_OF_NO_PAPER = re.compile(
    r"https?://(?:[\w-]{1,40}\.)?(?:(?:youtube|twitter|x|medium|reddit|zhihu|bilibili|substack|towardsdatascience"
    r"|amazon|kaggle)\.com|youtu\.be|(?:wikipedia|coursera|pypi)\.org|huggingface\.co)/|.*\bblogs?\b",
    re.IGNORECASE,
)
_PDF = re.compile(r"\.pdf(?:$|[?#])", re.IGNORECASE)


def is_label(text: str) -> bool:
    """As "paper", "Project Page" or an icon is, and a title is not."""
    words = re.findall(r"[^\W_]+", text[:200].lower())
    return all(_LABEL_WORD.fullmatch(word) or word.isdecimal() for word in words) and len(words) <= 4


def is_scholarly(address: str) -> bool:
    return bool(identifiers.in_link(address) or _OF_PUBLISHER.match(address))


def is_paper(address: str, label: str = "") -> bool:
    if is_label(label) and _PAPER_LABEL.search(label):
        return not is_code(address, label)
    is_other_pdf = bool(re.search(r"slide|poster|supp|talk", label, re.IGNORECASE)) and is_label(label)
    return not is_other_pdf and (is_scholarly(address) or bool(_PDF.search(address)))


def is_code(address: str, label: str = "") -> bool:
    if _PDF.search(address) or is_scholarly(address):
        return False
    if is_label(label) and _CODE_LABEL.search(label):
        return True
    is_of_other_kind = re.search(r"data|note|slide|summary|bib|review|paper", label, re.I) and is_label(label)
    return bool(_OF_CODE.match(address)) and not is_of_other_kind


def may_be_paper(address: str) -> bool:
    """As a page of a lab or a company may be."""
    return not (_OF_CODE.match(address) or _OF_NO_PAPER.match(address))

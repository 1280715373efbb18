"""The settings that decide whether two numbers compare: model size, resolution, steps and shots."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catalog.extraction.results.baselines import Cue
from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag
from catalog.extraction.results.passage import Passage

_COUNT = r"(?:\d{1,4}|[Oo]ne|[Ss]ingle|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ee]ight|[Ff]ew|[Zz]ero)"
_SETTING = re.compile(
    rf"""(?<![\w./])(?<!non-)(?:
      (?P<resolution>\d{{2,4}}\ ?[×x]\ ?\d{{2,4}}|\d{{3,4}}\ ?(?:px|p|pixels|resolution)|@(?:256|512|1024))
    | (?P<steps>{_COUNT}[-‑\ ](?:(?:sampling|denoising|inference)\ )?(?:steps?|NFEs?|function\ evaluations?)
        |NFE\ ?=\ ?\d{{1,4}})
    | (?P<shots>{_COUNT}[-‑\ ]shots?)
    )(?!\w)""",
    re.VERBOSE,
)
_SIZE = re.compile(r"\d[BM]\b")
_AMOUNT_OF_DATA = re.compile(r"\b(?:token|sample|image|example|pair|step|frame|context|rollout|data|question|video)")
_SPAN_OF_SIZES = re.compile(r"\b(?:to|from|than|over|under|below|as)$")
_LIST_GAP = re.compile(r"(?: [\w-]+)?(?:,| ?/| &|,? and|,? or)(?: (?:an?|the))? ?")
_NEW_CLAUSE = re.compile(r"[,;] |\bwhile\b")


@dataclass(frozen=True, slots=True)
class Setting:
    kind: str
    start: int
    end: int
    text: str


class Settings:
    """Those of one sentence, apart from what describes a baseline or is itself a result."""

    def __init__(self, passage: Passage, figures: Sequence[Figure], cues: Sequence[Cue]) -> None:
        self.passage, self.figures = passage, figures
        others = [(figure.quantity.start, figure.quantity.end) for figure in figures]
        others += [(passage[cue.index].end, passage[cue.stop - 1].end) for cue in cues]
        matches = _SETTING.finditer(passage.text, passage[0].start, passage[len(passage) - 1].end)
        found = [*_sizes(passage), *(Setting(match.lastgroup or "", *match.span(), match[0]) for match in matches)]
        self.lists: list[list[Setting]] = []
        for setting in sorted(found, key=lambda setting: (setting.kind != "size", setting.kind, setting.start)):
            if any(start <= setting.start < end for start, end in others):
                continue
            last = self.lists[-1][-1] if self.lists else None
            if last and last.kind == setting.kind and _LIST_GAP.fullmatch(passage.text, last.end, setting.start):
                self.lists[-1].append(setting)
            else:
                self.lists.append([setting])

    def of(self, figure: Figure) -> Iterator[Setting]:
        """At most one of each kind, and none where the sentence leaves open which it is."""
        for kind in dict.fromkeys(listed[0].kind for listed in self.lists):
            listed = self._governing(figure, [listed for listed in self.lists if listed[0].kind == kind])
            series = [other for other in self.figures if other.first == figure.first and other.role == figure.role]
            chain = [other for other in self.figures if other.head is figure.head]
            partners = next((group for group in (series, chain) if len(group) == len(listed) and figure in group), None)
            if len(listed) == 1:
                yield listed[0]
            elif partners:
                yield listed[partners.index(figure)]

    def are_misplaced_by(self, phrase: str, own: Sequence[Setting]) -> bool:
        """Whether a phrase names another number's setting, or only one of a list."""
        return any(
            setting.text in phrase and (setting not in own or len(listed) > 1)
            for listed in self.lists
            for setting in listed
        )

    def _governing(self, figure: Figure, lists: Sequence[list[Setting]]) -> list[Setting]:
        if own := next((listed for listed in lists if listed[0].start in self._brackets_after(figure)), None):
            return own
        asides = [self._brackets_after(other) for other in self.figures if not other.role]
        lists = [listed for listed in lists if not any(listed[0].start in aside for aside in asides)]
        if following := next((listed for listed in lists if self._follows(figure, listed[0])), None):
            return following
        free = [listed for listed in lists if not any(self._follows(other, listed[0]) for other in self.figures)]
        earlier = [listed for listed in free if listed[0].start < figure.quantity.start]
        if earlier and earlier[-1][0].kind == "size" and figure.system and figure.role != "from":
            return []  # the size of the paper's model is not that of another's
        if earlier:
            return earlier[-1]
        is_shared = len(lists) == 1 and (lists[0][0].kind == "resolution" or len(lists[0]) > 1)
        return lists[0] if is_shared else []

    def _brackets_after(self, figure: Figure) -> range:
        return range(figure.quantity.end, self.passage[self.passage.after_brackets(figure.index + 1) - 1].end)

    def _follows(self, figure: Figure, setting: Setting) -> bool:
        """Whether the setting stands in the phrase after a number."""
        passage = self.passage
        end = passage[figure.last].end
        is_near = end <= setting.start < passage[figure.stop - 1].end
        return is_near and _NEW_CLAUSE.search(passage.text, end, setting.start) is None


def _sizes(passage: Passage) -> Iterator[Setting]:
    """Each with its model's name, if it has one."""
    for index, token in enumerate(passage.tokens):
        if token.tag is TokenTag.BENCHMARK or not _SIZE.search(passage.text, token.start, token.end):
            continue
        if (token.quantity and token.quantity.high) or passage[index - 1].word == "×" or token.word.startswith("sub-"):
            continue
        if not token.name and _SPAN_OF_SIZES.search(passage.words(index - 1, index)):
            continue
        if not token.name and _AMOUNT_OF_DATA.search(f"{token.word} {passage.words(index + 1, index + 3)}"):
            continue
        is_appended = passage[index - 2].name and passage[index - 1].word == "(" and passage[index + 1].word == ")"
        is_appended = is_appended and passage[index - 2].tag is not TokenTag.BENCHMARK
        start, end = (passage[index - 2].start, passage[index + 1].end) if is_appended else (token.start, token.end)
        yield Setting("size", start, end, passage.text[start:end].removesuffix("'s").removesuffix("’s"))

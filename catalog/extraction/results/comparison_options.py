"""The names that a sentence may compare the paper's method with, each described for the learnt decisions."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from catalog.extraction.naming import model as naming_model
from catalog.extraction.results import lexicon
from catalog.extraction.results.baselines import LIKENESS, Cue
from catalog.extraction.results.features import bucket, outline, shape
from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.outcomes import Outcome, is_denied, is_only_cheaper, outcome_of
from catalog.extraction.results.owners import stated_owner
from catalog.extraction.results.passage import NOUN_TAGS, Listed, Passage
from catalog.extraction.results.statements import Statement
from catalog.extraction.results.tagged_tokens import Token

# Words after which a baseline may be named, however the phrase goes on.
_TRIGGERS = {
    **dict.fromkeys(lexicon.RAISING | lexicon.LOWERING, "improves"),
    **dict.fromkeys(lexicon.BEATING, "beats"),
    **dict.fromkeys(lexicon.MATCHING | LIKENESS, "matches"),
    **dict.fromkeys(lexicon.TRAILING | {"behind"}, "trails"),
    **dict.fromkeys(word_set("compared compare comparing comparison relative vs vs. versus"), "compared"),
    **{word: word for word in ("than", "over", "against", "upon")},
}
_PARITY = (LIKENESS | lexicon.MATCHING | lexicon.KEEPING | word_set("same negligible lossless equal")) - {"close"}
_EXAMPLES = word_set("like including as e.g. namely")
_MARGIN = re.compile(r"(?:\S+ )?(?:by (?:\S+ ){0,3}|\( )N\b")
_SHARE = re.compile(r"\bN of(?: [\w-]+){0,4}$")
_VERSIONED = re.compile(r"(?:[A-Z].{2}|gpt).*\d|o\d")
_MAX_NAMES = 24


@dataclass(frozen=True, slots=True)
class Candidate:
    item: Listed
    name: str
    cue: Cue | None  # the last one before the name
    is_listed: bool  # among the names that the cue was read to have
    outcome: Outcome | None  # by the cue's words
    features: list[str]
    outcome_features: list[str]


def find_candidates(statement: Statement) -> list[Candidate]:
    passage = statement.passage
    items = passage.name_lists(TokenTag.NAME)[:_MAX_NAMES]
    if not items:
        return []
    listing = {index: cue for cue in statement.cues for index in cue.baselines}
    outcomes = {cue.index: outcome_of(passage, cue) for cue in statement.cues}
    triggers = [index for index, token in enumerate(passage.tokens) if _is_trigger(passage, index, token.word)]
    parity = {token.word[:6] for token in passage.tokens if token.word in _PARITY}
    owners = _owners(statement)
    found = []
    for item in items:
        cue = listing.get(item.first) or next((cue for cue in statement.cues[::-1] if cue.index < item.first), None)
        trigger = next((index for index in triggers[::-1] if index < item.list_first), None)
        if item.first not in listing and _is_gloss(passage, item.first, listing):
            continue
        if (trigger is None and cue is None and not statement.figures) or _is_void(passage, cue, item):
            continue
        is_listed, outcome = item.first in listing, outcomes[cue.index] if cue else None
        owned = owners.get(passage[item.first].name)
        has_listed_sibling = any(item.list_first <= index <= item.list_last for index in listing)
        is_inside = cue is not None and item.first < cue.stop
        rule = "listed" if is_listed else "sibling" if has_listed_sibling else "in" * is_inside
        features = [
            f"rule={rule}",
            f"rule,outcome={rule}{outcome is not None}",
            f"rule,cue={rule}{cue and cue.kind}",
            f"rule,kind={rule}{statement.sentence.kind}",
            f"cue has names={rule}{cue and bool(cue.baselines)}",
            f"owns a number={owned is not None}{is_listed}",
            f"numbers={rule}{bool(statement.figures)}",
            *_describe_name(statement, item, is_listed),
            *_describe_place(passage, item, trigger, is_listed),
        ]
        verdict = f"{cue and cue.kind}{outcome}"
        outcome_features = [
            f"outcome={outcome}",
            f"verdict={verdict}",
            f"trigger={trigger is not None and _TRIGGERS[passage[trigger].word]}",
            f"parity={bool(parity)}{verdict}",
            f"only cheaper={outcome == 'better' and cue is not None and is_only_cheaper(passage, cue)}",
            *(f"parity word={word}" for word in sorted(parity)),
            *(f"before={token.label}" for token in passage.tokens[max(item.list_first - 9, 0) : item.list_first]),
        ]
        found.append(Candidate(item, passage[item.first].name, cue, is_listed, outcome, features, outcome_features))
    return found


def _is_trigger(passage: Passage, index: int, word: str) -> bool:
    return word in _TRIGGERS and not (word in ("over", "than") and passage[index + 1].quantity)


def _owners(statement: Statement) -> dict[str, Figure]:
    passage, cues = statement.passage, statement.cues
    return {name: figure for figure in statement.figures if (name := stated_owner(passage, figure, cues))}


def _is_gloss(passage: Passage, index: int, listed: Container[int]) -> bool:
    """Whether a name only adds to a listed one, as either may in "A (B)"."""
    opens, follows = passage[index + 1].word == "(", passage[index - 1].word == "("
    return (opens and index + 2 in listed and passage[index + 3].word == ")") or (follows and index - 2 in listed)


def _is_void(passage: Passage, cue: Cue | None, item: Listed) -> bool:
    """Nothing is claimed of the name in "does not beat A", nor of one that only describes others."""
    index = item.first
    is_half = passage[index].name.endswith("-") or passage.text.startswith("–", passage[index].end)
    if is_half or _is_ordinary(passage[index]) or (cue and index < cue.stop and is_denied(passage, cue)):
        return True
    if passage[index + 1].word in ("and", "or") and passage[index + 2].word.endswith("-based"):
        return passage[index].name.isupper()  # "CNN and graph-based methods"
    if item.count > 1 or _VERSIONED.match(passage[index].name):
        return False
    start = passage.after_brackets(index + 1) + (passage[index + 1].word == ")")
    end = passage.skip(start, 1, NOUN_TAGS)
    noun = passage[end - 1]
    is_class = noun.word.endswith("s") or passage[end].word in ("such", "like", "including")
    is_class |= passage[end].word == "(" and passage[end + 1].tag is TokenTag.NAME and passage[end + 2].word == ")"
    is_instances = noun.word == "models" and passage[index].is_known and not passage[index].name.isupper()
    return end > start and noun.tag is TokenTag.SYSTEM and is_class and not is_instances  # "SFT methods"


def _is_ordinary(token: Token) -> bool:
    """A common word is no name for having a capital or a number: Linear, top-5."""
    word, _, rest = token.name.partition("-")
    if word.isdigit():
        return not token.is_known  # a count of something: 128-GPU
    is_plain = word.istitle() if not rest else word.islower() and (rest[0].isdigit() or len(rest) == 1)
    _, usage = naming_model.load()
    return is_plain and not token.is_known and word.lower() in usage.ordinary_words


def _describe_name(statement: Statement, item: Listed, is_listed: bool) -> Iterator[str]:
    passage = statement.passage
    token = passage[item.first]
    name = token.name
    case = "lower" if name.islower() else "upper" if name.isupper() else "title" if name.istitle() else "mixed"
    form = f"{case}{any(map(str.isdigit, name))}"
    yield f"form={form}"
    yield f"form,length={case}{min(len(name), 5)}{token.is_known}"
    yield f"known={token.is_known}{is_listed}"
    yield f"name={name.lower()}"
    yield f"mentioned={min(passage.text.count(name, 0, statement.sentence.start), 3)}{is_listed}"
    yield f"list={min(item.count, 3)}{is_listed}"
    yield f"part of own={any(name in own for own in statement.own_methods)}"
    yield f"variant of own={any(own[:5] in name for own in statement.own_methods)}"


def _describe_place(passage: Passage, item: Listed, trigger: int | None, is_listed: bool) -> Iterator[str]:
    index = item.first
    opener = passage.skip(item.list_first - 1, -1, NOUN_TAGS | {TokenTag.FILLER})
    phrase_end = passage.skip(index + 1, 1, NOUN_TAGS)
    head = passage[phrase_end - 1]
    after = outline(passage.tokens[item.list_last + 1 : item.list_last + 6])
    yield f"word-1={passage[item.list_first - 1].label}"
    yield f"word+1={passage[index + 1].label}"
    yield f"shapes={shape(passage[item.list_first - 1])} {shape(passage[item.list_last + 1])}"
    yield f"is setting={passage[opener].word in ('with', 'on', 'for', 'in', 'using') and not is_listed}"
    yield f"opener={shape(passage[opener])}{is_listed}"
    yield f"openers={shape(passage[opener - 1])} {shape(passage[opener])}"
    yield f"head={phrase_end > index + 1 and (head.tag, head.word.endswith('s'))}"
    yield f"after={after[:1]}{is_listed}"
    yield f"afters={after[:2]}"
    yield f"possessive={passage.is_possessive(index)}"
    yield f"examples follow={any(t.word in _EXAMPLES for t in passage.tokens[phrase_end : phrase_end + 3])}"
    ahead, behind = passage.words(item.list_last + 1, item.list_last + 6), passage.words(index - 7, index)
    yield f"margin={_MARGIN.match(ahead) is not None}{shape(passage[opener]) in ('on', 'for', 'with')}"
    yield f"share={_SHARE.search(behind) is not None}"
    if passage[index].depth:
        initial = passage[index].name[0].lower()
        yield f"abbreviates={any(t.word[:1] == initial for t in passage.tokens[max(index - 6, 0) : index - 1])}"
    if passage[index + 1].word == "(":
        yield f"brackets={outline(passage.tokens[index + 2 : index + 5])[:2]}"
    if trigger is None:
        yield "no trigger"
        return
    kind = _TRIGGERS[passage[trigger].word]
    depth = max(passage[trigger].depth, passage[index].depth)
    path = outline([token for token in passage.tokens[trigger + 1 : item.list_first] if token.depth <= depth])
    links = [step for step in path if step not in NOUN_TAGS]
    speaks_of_own = any(t.tag is TokenTag.OWN or t.word in lexicon.SELF_REFERENCES for t in passage.tokens[:trigger])
    yield f"trigger={kind}{is_listed}"
    yield f"own before={speaks_of_own}"
    yield f"links={kind == 'improves'}{bucket(len(links))}"
    yield f"last link={kind == 'improves'}{links[-1:]}"
    yield f"last links={links[-2:]}"
    yield f"first link={kind}{links[:1]}"
    yield f"names a system={TokenTag.SYSTEM in path}{links[-1:]}"
    yield from (f"crosses={step}" for step in dict.fromkeys(path))

"""What the model sees of each sentence: its words and cues, how it opens, and what came before it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from catalog.extraction.kinds.cues import CUES
from catalog.extraction.kinds.words import NAME, tokens_of, words_of

OWN_NAME = "#own"
_BEFORE_VERB = {"ALSO", "THEN", "first", "NOTABLY", "have"}
_ANNOUNCING = {"PROPOSE", "BUILD"}
_STRUCTURAL = {"we", "our", "that", OWN_NAME, "#%", "?", "is", "are", "can"}


def sentence_features(sentences: Sequence[str]) -> Iterator[list[str]]:
    story = _Story()
    for index, sentence in enumerate(sentences):
        tokens = tokens_of(sentence)
        words = words_of(tokens)
        if not story.own_names.isdisjoint(tokens):
            words = [OWN_NAME if token in story.own_names else word for token, word in zip(tokens, words, strict=True)]
        cues = list(map(CUES.get, words, words))
        outline = [cue for cue in cues if cue.isupper() or cue in _STRUCTURAL]
        verbs = list(_verbs_of_authors(words, cues)) if "we" in words else []
        left = len(sentences) - index
        found = ["bias", f"at {min(index, 5)}", f"left {min(left, 4)}", f"fifth {5 * index // len(sentences)}"]
        found += _wording(words, cues)
        found += _deeds(words, cues, verbs)
        found += [f"{a}~{b}" for a, b in pairwise(["<", *outline])]
        found += [story.stage, f"{story.stage} <{''.join(cues[:1])}"]
        found += [f"{story.stage} {cue}" for cue in outline]
        found += [f"{story.stage} we:{cues[verb]}" for verb in verbs]
        if left <= 2:
            found += [f"last {cue}" for cue in outline]
        yield list(dict.fromkeys(found))
        story.follow(tokens, words, [verb for verb in verbs if cues[verb] in _ANNOUNCING])


class _Story:
    """How far an abstract has come: a second "we introduce" is more often a part than a contribution."""

    def __init__(self) -> None:
        self.stage = "fresh"
        self.own_names: set[str] = set()
        self._seen: set[str] = set()
        self._announcements = 0

    def follow(self, tokens: list[str], words: list[str], announcing_verbs: list[int]) -> None:
        for verb in announcing_verbs if self._announcements < 2 else ():
            for place in range(verb + 1, min(verb + 14, len(tokens))):
                is_new_name = words[place] == NAME and tokens[place] not in self._seen
                if is_new_name and (place == verb + 1 or not tokens[place].istitle()):
                    self.own_names.add(tokens[place])
        self._seen.update(tokens)
        self._announcements += bool(announcing_verbs)
        if self._announcements:
            self.stage = "announced"
        elif "we" in words or "our" in words:
            self.stage = "spoke"


def _verbs_of_authors(words: list[str], cues: list[str]) -> Iterator[int]:
    """The place of the verb after each "we"."""
    for subject in (place for place, word in enumerate(words) if word == "we"):
        for place in range(subject + 1, min(subject + 5, len(words))):
            is_adverb = words[place].endswith("ly") and words[place] != "apply"
            if not is_adverb and cues[place] not in _BEFORE_VERB:
                yield place
                break


def _wording(words: list[str], cues: list[str]) -> list[str]:
    main_clause = words.index(",") + 1 if "," in words[:20] else 0
    return [
        f"length {min(len(words) // 8, 6)}",
        *words,
        *cues,
        *[f"{a} {b}" for a, b in pairwise(["<", *cues])],
        *["<" + " ".join(start) for start in (words[:1], cues[:2], cues[:3])],
        *[f"opens {cue}" for cue in cues[:5]],
        *[f"main {cue}" for cue in cues[main_clause : main_clause + 4]],
        *[f"-{word[-2:]}" for word in words[:6]],
    ]


def _deeds(words: list[str], cues: list[str], verbs: list[int]) -> Iterator[str]:
    """What the authors say that they do and, for the first such verb, what stands around it."""
    for verb in verbs:
        yield from (f"we:{words[verb]}", f"we:{cues[verb]}")
    for verb in verbs[:1]:
        objects = (cue for cue in cues[verb + 1 : verb + 9] if cue.isupper() or cue[0] == "#" or cue in (",", "that"))
        yield from (f"we:{cues[verb]}>{cue}" for cue in objects)
        yield from (f"we:{cues[verb]}<{cue}" for cue in cues[: min(verb, 3)])

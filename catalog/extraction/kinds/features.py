"""What the model sees of each sentence: its words and cues, how it opens, and what came before it."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from catalog.extraction.feature_rows import FeatureBatch, Pairs, Singles
from catalog.extraction.kinds.cues import CUES
from catalog.extraction.kinds.words import NAME, tokens_and_words
from catalog.extraction.token_batch import Ints, Numbering, lengths, owners_and_places, places_of

JOINTS = " ~"
OWN_NAME = "#own"
_BEFORE_VERB = {"ALSO", "THEN", "first", "NOTABLY", "have"}
_ANNOUNCING = {"PROPOSE", "BUILD"}
_STRUCTURAL = {"we", "our", "that", OWN_NAME, "#%", "?", "is", "are", "can"}


def sentence_features(sentences: Sequence[str]) -> Iterator[list[str]]:
    """Of one text, by name, as training wants them."""
    return (list(dict.fromkeys(found)) for found in feature_batch([sentences]).spelled_out())


def feature_batch(texts: Sequence[Sequence[str]]) -> FeatureBatch:
    """Of all the sentences of these texts."""
    all_tokens, all_words = tokens_and_words(chain.from_iterable(texts))
    read = zip(all_tokens, all_words, strict=True)
    stages, of_sentences, is_last = [], [], []
    for sentences in texts:
        story = _Story()
        for index, (tokens, words) in enumerate(islice(read, len(sentences))):
            if story.own_names and not story.own_names.isdisjoint(tokens):
                words[:] = [OWN_NAME if t in story.own_names else w for t, w in zip(tokens, words, strict=True)]
            verbs = list(_verbs_of_authors(words))
            of_sentences.append(_of_sentence(words, verbs, story.stage, index, len(sentences)))
            stages.append(story.stage)
            is_last.append(len(sentences) - index <= 2)
            story.follow(tokens, words, [verb for verb in verbs if CUES.get(words[verb]) in _ANNOUNCING])
    numbering = Numbering()
    singles, pairs = _of_words(numbering, all_words, numbering.ids(stages), np.array(is_last, bool))
    singles.append(Singles(owners_and_places(lengths(of_sentences))[0], numbering.ids(chain(*of_sentences))))
    return FeatureBatch(len(all_words), numbering.strings(), singles, pairs)


class _Story:
    """How far an abstract has come: a second "we introduce" is more often a part than a contribution."""

    def __init__(self) -> None:
        self.stage = "fresh"
        self.own_names: set[str] = set()
        self._seen: set[str] = set()
        self._announcements = 0

    def follow(self, tokens: list[str], words: list[str], announcing_verbs: list[int]) -> None:
        if self._announcements >= 2:
            return
        for verb in announcing_verbs:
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


def _verbs_of_authors(words: list[str]) -> Iterator[int]:
    """The place of the verb after each "we"."""
    for subject in places_of("we", words):
        for place, word in enumerate(words[subject + 1 : subject + 5], subject + 1):
            is_adverb = word.endswith("ly") and word != "apply"
            if not is_adverb and CUES.get(word, word) not in _BEFORE_VERB:
                yield place
                break


def _of_sentence(words: list[str], verbs: list[int], stage: str, index: int, count: int) -> list[str]:
    """Its place, how it opens, what the authors say that they do and, for the first such verb, what is around it."""
    opening = _cues(words[:3])
    found = [
        "bias",
        f"at {min(index, 5)}",
        f"left {min(count - index, 4)}",
        f"fifth {5 * index // count}",
        f"length {min(len(words) // 8, 6)}",
        "<" + "".join(words[:1]),
        "<" + " ".join(opening[:2]),
        "<" + " ".join(opening),
        stage,
        f"{stage} <{''.join(opening[:1])}",
    ]
    for verb in verbs:
        deed = f"we:{CUES.get(words[verb], words[verb])}"
        found += (f"we:{words[verb]}", deed, f"{stage} {deed}")
        if verb == verbs[0]:
            objects = _cues(words[verb + 1 : verb + 9])
            found += [f"{deed}>{cue}" for cue in objects if cue.isupper() or cue[0] == "#" or cue in (",", "that")]
            found += [f"{deed}<{cue}" for cue in opening[:verb]]
    return found


def _of_words(
    numbering: Numbering, sentences: list[list[str]], stages: Ints, is_last: NDArray[np.bool_]
) -> tuple[list[Singles], list[Pairs]]:
    """Each array has an entry for every word of all the sentences, or is a mask that picks some."""
    owners, places = owners_and_places(lengths(sentences))
    words = numbering.ids(chain.from_iterable(sentences))
    distinct = numbering.strings()
    their_cues = _cues(distinct)
    cues = numbering.ids(their_cues)[words]
    endings = numbering.ids([f"-{word[-2:]}" for word in distinct])[words]
    in_outline = np.array([cue.isupper() or cue in _STRUCTURAL for cue in their_cues], bool)[words]
    main_clauses = np.array([each.index(",") + 1 if "," in each[:20] else 0 for each in sentences], np.intp)[owners]
    start, opens, main, last = numbering.ids(["<", "opens", "main", "last"])

    def neighbours(owners: Ints, cues: Ints, joint: str) -> Pairs:
        return Pairs(owners, np.where(np.diff(owners, prepend=-1), start, np.roll(cues, 1)), joint, cues)

    def marked(marks: Ints, mask: NDArray[np.bool_]) -> Pairs:
        return Pairs(owners[mask], np.broadcast_to(marks, mask.shape)[mask], " ", cues[mask])

    singles = [Singles(owners, words), Singles(owners, cues), Singles(owners[places < 6], endings[places < 6])]
    return singles, [
        neighbours(owners, cues, " "),
        neighbours(owners[in_outline], cues[in_outline], "~"),
        marked(opens, places < 5),
        marked(main, (main_clauses <= places) & (places < main_clauses + 4)),
        marked(stages[owners], in_outline),
        marked(last, in_outline & is_last[owners]),
    ]


def _cues(words: list[str]) -> list[str]:
    return list(map(CUES.get, words, words))

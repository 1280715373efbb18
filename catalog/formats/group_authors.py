"""Teams, consortia and organisations among the authors. Their names have no given part, and are never inverted."""

import re

# No person is called so, wherever in the name it stands.
_WORDS = frozenset(
    """
    team teams consortium collaboration collaborative collaborators group committee subcommittee initiative project
    network investigators trialists researchers contributors developers authors community society association
    organization organisation institute institutes university laboratory laboratories labs foundation alliance
    federation commission agency administration ministry department academy partnership programme taskforce workshop
    corporation research inc ltd llc gmbh
    """.split()  # noqa: SIM905
)
# Family names too, so they count only in a name of three words or more that has no initials.
_WEAKER_WORDS = frozenset(
    {"council", "center", "centers", "centre", "force", "lab", "panel", "board", "study", "college", "program"}
)
# Any other "Quill AI" is a person as PubMed lists them.
_COMPANY = re.compile(
    r"(?:Meta|Mistral|Moonshot|Stability|Zhipu|Together|Scale|Liquid|Sakana|Jina|Nomic|Reka|Inflection|Inclusion"
    r"|Perplexity|Lightning|Google|Facebook|Microsoft|DeepSeek|Open|Allen|01\.?) AI|Google (?:DeepMind|Brain)"
    r"|Hugging Face|\w+ & \w+"
)
_BRACKETS = re.compile(r"\([^()]*\)")
_INITIAL = re.compile(r"\b\w\.")


def is_group(name: str) -> bool:
    """What stands in brackets may be a person's affiliation."""
    words = (_BRACKETS.sub(" ", name) if "(" in name else name).lower().replace(".", " ").split()
    if not _WORDS.isdisjoint(words):
        return True
    if len(words) > 2 and not _WEAKER_WORDS.isdisjoint(words):
        return not _INITIAL.search(name) and not (len(last := name.split()[-1]) < 4 and last.isupper())
    return bool(_COMPANY.fullmatch(name))


def is_group_word(word: str) -> bool:
    return word.lower().rstrip(".") in _WORDS

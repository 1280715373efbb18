"""The settings in a label or a caption, in one spelling: "dev", "test", "ensemble", "5-shot"."""

import re
from functools import lru_cache

from catalog.extraction.tables import label_words, prose_words
from catalog.text.names import name_key
from catalog.text.result_settings import setting_of

_SHOTS = re.compile(r"(?<![\w.])(?:zero|one|two|three|four|five|eight|ten|few|\d+)[- ]shots?\b", re.IGNORECASE)
_MAY_HAVE_SETTING = re.compile("dev|val|test|train|single|individual|sgl|ens|shot", re.IGNORECASE)
_BEFORE_NAME = re.compile(r"^(?:single|ensemble) ?[-–:] ", re.IGNORECASE)
_EMPTY_BRACKETS = re.compile(r"[(\[][\s,;/+-]*[)\]]")
_LOOSE = re.compile(r"(?<=[(\[])[\s,;]+|[\s,;]+(?=[)\]])")
_ENDS_IN_PLUS = re.compile(r"[^\W\d_]\+\+?\Z")  # as a name does
_BRACKETS = re.compile(r"\([^()]*\)")
_ORDER = [*label_words.SPLITS, *label_words.ENSEMBLES]


def take_settings(label: str) -> tuple[list[str], str]:
    """Its settings, and what is left."""
    found: list[str] = []
    if not _MAY_HAVE_SETTING.search(label):
        return found, label
    for name, pattern in (*label_words.SPLITS.items(), *label_words.ENSEMBLES.items()):
        label, count = pattern.subn(" ", label)
        found += [name] * bool(count)
    found += _shots(label)
    return found, _SHOTS.sub(" ", label)


def take_settings_of_system(name: str) -> tuple[list[str], str]:
    """Only what cannot be part of a name: "(single model)", "(dev)" and "+ ensemble", but not "Test-Time Tuning"."""
    found: list[str] = []

    def without_settings(brackets: re.Match[str]) -> str:
        settings, rest = take_settings(brackets[0])
        if any(map(str.isalpha, rest)) and not set(settings) <= set(label_words.ENSEMBLES):
            return brackets[0]
        found.extend(settings)
        return rest

    if not _MAY_HAVE_SETTING.search(name):
        return found, name
    if opening := _BEFORE_NAME.match(name):
        return [opening[0].rstrip(" -–:").lower()], name[opening.end() :]
    rest = _BRACKETS.sub(without_settings, name)
    for setting, pattern in label_words.ENSEMBLES.items():
        if match := pattern.search(rest):
            found.append(setting)
            if not rest[match.end() :].strip(" )") and tidy(rest[: match.start()]):
                rest = rest[: match.start()].rstrip(" +,-") + rest[match.end() :]
    return found, tidy(rest, "") if found else name


def splits_in(prose: str) -> list[str]:
    return list(
        dict.fromkeys(name for word in prose_words.SPLIT_IN_PROSE.findall(prose) for name in take_settings(word)[0])
    )


def settings_in_prose(text: str) -> list[str]:
    """The split and the number of shots, where it names only one of each."""
    return [each[0] for each in (splits_in(text), list(set(_shots(text)))) if len(each) == 1]


def kind_of(setting: str) -> str:
    """Two settings of one kind exclude each other."""
    return (
        "split"
        if setting in label_words.SPLITS
        else "ensemble"
        if setting in label_words.ENSEMBLES
        else setting.rpartition("-")[2]
    )


@lru_cache(maxsize=1000)
def condition_of(parts: tuple[str, ...]) -> str:
    """The split comes first, so that papers agree."""
    different = {name_key(part) or part: part for part in parts if part}.values()
    return ", ".join(sorted(different, key=lambda part: _ORDER.index(part) if part in _ORDER else len(_ORDER)))


def tidy(rest: str, signs: str = "-–+") -> str:
    """What is left of a label, without the brackets and commas of what was taken out."""
    if _ENDS_IN_PLUS.search(rest) and not rest.startswith("+"):
        signs = signs.replace("+", "")
    rest = " ".join(_LOOSE.sub("", _EMPTY_BRACKETS.sub(" ", rest)).split()).strip(f" ,;:/_{signs}")
    if rest[:1] == "(" and rest.find(")") == len(rest) - 1:
        rest = rest[1:-1]
    return rest if rest.strip(".") else ""


def _shots(text: str) -> list[str]:
    return [setting_of("", found).words for found in _SHOTS.findall(text)]

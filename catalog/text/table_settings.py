"""A number's setting, as the data that it was measured on and the rest: "Dev set, five-shot" is dev and 5-shot."""

import re
from functools import lru_cache
from typing import NamedTuple

from catalog.text.names import slug
from catalog.text.result_settings import setting_of
from catalog.text.system_names import without_ensemble

_SPLITS = {
    "test-dev": r"test[- ]?dev",
    "test-std": r"test[- ]?(?:std|standard)",
    "test": r"test(?:ing)?",
    "dev": r"dev(?:el(?:opment)?)?|val(?:id(?:ation)?)?",
    "train": r"(?:^|(?<=, ))train(?:ing)?(?= ?(?:sets?\b|split\b|,|$)| acc| err| loss)",
}
_SPLIT = re.compile(
    rf"(?:\b(?:on|in) (?:the )?)?(?<![\w/-])(?:{'|'.join(f'({each})' for each in _SPLITS.values())})\b\.?"
    r"(?![/-]| time)(?: (?:sets?|splits?|data|results?)\b)?",
    re.IGNORECASE,
)
_VERSION = re.compile(r"(?:^|(?<=, ))(?:v|version ?)(\d+(?:\.\d+)?)\b", re.IGNORECASE)
_LANGUAGES = {"english": "en", "german": "de", "french": "fr", "spanish": "es", "romanian": "ro", "russian": "ru"}
_LANGUAGES |= {"chinese": "zh", "czech": "cs", "japanese": "ja", "vietnamese": "vi", "dutch": "nl", "italian": "it"}
_LANGUAGES |= {"finnish": "fi", "turkish": "tr", "arabic": "ar", "hindi": "hi", "korean": "ko", "portuguese": "pt"}
_LANGUAGE = "|".join([*_LANGUAGES, *_LANGUAGES.values()])
_LANGUAGE_PAIR = re.compile(rf"\b({_LANGUAGE}) ?(?:-to-|->|[-–→⇒2]| to ) ?({_LANGUAGE})\b", re.IGNORECASE)
_ONE_LANGUAGE = re.compile(rf"(?:^|(?<=, ))({'|'.join(_LANGUAGES)})(?=,|$)", re.IGNORECASE)
_MATCHED = re.compile(r"(?:^|(?<=, ))(?:(mm|(?i:mis-?match(?:ed)?))|m|(?i:match(?:ed)?))(?=,|$)")  # as MultiNLI has


class TableSetting(NamedTuple):
    split: str = ""  # with the version, languages and resolution. Numbers on different ones are never ranked together
    parts: tuple[str, ...] = ()
    is_ensemble: bool = False
    is_subset: bool = False  # the split names a class or another part of the data

    @property
    def words(self) -> str:
        return ", ".join(filter(None, [self.split, *self.parts]))

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(sorted(map(slug, self.parts)))


@lru_cache(maxsize=20_000)
def table_setting(metric: str, condition: str) -> tuple[str, TableSetting]:
    """The metric without the words that belong to the setting, and the setting."""
    splits = [_split(found) for text in (condition, metric) for found in _SPLIT.finditer(text)]
    if len(set(splits)) == 1:
        metric, condition = _SPLIT.sub(" ", metric), _SPLIT.sub(" ", condition)
    else:  # "dev and test" stays as it is written
        splits = []
    condition, is_ensemble = without_ensemble(re.sub(r" ?[;,] ", ", ", " ".join(condition.split())))
    pairs = [
        "→".join(_LANGUAGES.get(each, each) for each in pair) for pair in _LANGUAGE_PAIR.findall(condition.lower())
    ]
    data = [*(f"v{each}" for each in _VERSION.findall(condition)), *pairs]
    data += [each.capitalize() for each in _ONE_LANGUAGE.findall(condition)]
    data += ["mismatched" if each else "matched" for each in _MATCHED.findall(condition)]
    for pattern in (_VERSION, _LANGUAGE_PAIR, _ONE_LANGUAGE, _MATCHED):
        condition = pattern.sub("", condition)
    metric, rest, resolution = setting_of(metric.replace("( )", ""), condition)
    data += [*[f"{resolution} px"] * bool(resolution), *splits[:1]]
    parts = {slug(part): part.strip() for part in rest.split(",") if slug(part)}
    return metric, TableSetting(", ".join(data), tuple(parts.values()), is_ensemble)


def _split(found: re.Match[str]) -> str:
    return list(_SPLITS)[(found.lastindex or 1) - 1]

"""The words of a table's headers and labels."""

import re

from catalog.extraction.results.lexicon import word_set
from catalog.extraction.tables.patterns import any_word
from catalog.extraction.tables.prose_words import NO_NAME

# The titles of label columns.
METHOD_TITLE = any_word(
    r"methods?|approach(?:es)?|algorithms?|algo?|systems?|strateg(?:y|ies)|techniques?|variants?|ablations?|baselines?"
    r"|parsers?|teams?|attacks?|defen[cs]es?|optimi[sz]ers?|frameworks?|schemes?|configurations?"
)
MODEL_TITLE = any_word(
    r"models?|l?lms?|plms?|[ml]?v?l?lms?|architectures?|arch|networks?|classifiers?|agents?|retrievers?"
)
BASE_MODEL_TITLE = any_word(r"backbones?|base|foundation|pre-?trained|teacher|target")
SETTING_TITLE = any_word(
    r"backbones?|base|foundation|encoders?|decoders?|llms?|plms?|models?|arch(?:itectures?)?|teacher|student|size"
    r"|shots?|settings?|setup|split|lang(?:uages?)?|domains?|bits?|resolution|tasks?"
)
DATA_TITLE = re.compile(
    r"(?:(?:test|eval\w*|target) )?(?:data ?sets?|benchmarks?|corpus|corpora|treebanks?|data)(?: name)?|test sets?",
    re.IGNORECASE,
)
TRAINING_TITLE = any_word(r"train\w*|pre-?train\w*|pre|pt|source|extra|external|additional|supervision|fine-?tun\w*")
SUBJECT_TITLE = any_word(
    r"tasks?|lang(?:uages?)?|domains?|categor(?:y|ies)|class(?:es)?|types?|games?|scenes?|objects?|splits?|^labels?$"
)
METRIC_TITLE = re.compile(r"(?:eval\w* )?(?:metrics?|measures?|criteri(?:on|a))", re.IGNORECASE)
SOURCE_TITLE = any_word(r"ref(?:erences?)?|venues?|publications?|pub|papers?|year|authors?")
# The headers of numbers that describe a system or the data, and score nothing.
NO_SCORE = re.compile(
    r"^(?:#|no\.|num\b|n\.? of|number\b)|#$|\|θ\||(?<![^\W_])(?:param(?:eter)?s?|paras?|prms?|years?|layers?"
    r"|dim(?:ension)?s?|epochs?|size|bits?|bit-?width|rank(?:ing)?(?![- ]?\d| corr)|heads|depth|width|vocab(?:ulary)?"
    r"|hidden|batch|lr|learning rate|p-?values?|support|counts?|data|id|index|resolution)(?![^\W_])",
    re.IGNORECASE,
)
SIZE = re.compile(r"#|param|para\b|size|θ|value|bits?\b", re.IGNORECASE)
SYMBOL = re.compile(
    r"[α-ω]\w{0,4}|[a-eg-oqs-zB-EG-OQS-Z]|[KNLTDHWkn](?:[-_]\w+)?|(?i:shots?|steps?|beam|ratio|length|seed)"
)
DIFFERENCE = re.compile(
    r"(?-i:^[∆Δ△]|[ (][∆Δ△]\)?$)|^\+/-|^±|^(?:sd|std\.?(?: ?dev\.?)?|standard deviation)\W*$"
    r"|(?<![^\W_])(?:delta|diff(?:erence)?|gains?|impr?o?v?(?:ements?)?|drop|gap|change|increase|decrease|reduction"
    r"|degradation)(?:\W*$| \(| over| vs| from| in )",
    re.IGNORECASE,
)
LANGUAGES = re.compile(
    r"^(?:[a-z]{2}|[A-Za-z]{2} ?[-–→↔⇒] ?[A-Za-z]{2}|English|German|French|Spanish|Italian|Portuguese|Dutch|Russian"
    r"|Czech|Chinese|Japanese|Korean|Arabic|Hindi|Turkish|Finnish)$"
)
PART_CAPTION = re.compile(r"^\([a-h]\) (\w.*?)\.?$")
ONLY_A_VALUE = re.compile(r"@ ?\d+|\S{1,8} ?= ?[\d.]+")
FACTOR = re.compile(r"[x×] ?\d[\d.]*")
BEST = re.compile(r"max\.?|maximum|best", re.IGNORECASE)
AVERAGE = any_word(r"avg\.?|ave\.?|aver\.|averaged?|mean|macro[- ]av\w+\.?")
SUBSETS = word_set("easy medium hard seen unseen base novel head tail short long")
OVERALL = any_word(r"overall|all|total|sum|score")
# Settings, each with its usual spelling. The first that fits a word takes it.
SPLITS = {
    "test-dev": any_word(r"test[- ]dev"),
    "test-std": any_word(r"test[- ]st(?:andar)?d"),
    "dev": any_word(r"dev(?:el(?:opment)?)?\.?(?: ?sets?| data| split)?"),
    "val": any_word(r"val(?:id(?:ation)?)?\.?(?: ?sets?| data| split)?"),
    "test": any_word(r"test(?:ing)?(?![- ]time)(?: ?sets?| data| split)?"),
    "train": any_word(r"train(?:ing)?(?: ?sets?| split)|train(?:ing)?(?=\W*$| acc| err| loss| ppl| perp)"),
}
ENSEMBLES = {
    "single": any_word(r"(?:single|individual)(?:[- ]models?| systems?)|single(?=\W*$|[),;]| dev| test)|sgl\.?"),
    "ensemble": any_word(r"ensembled?s?(?: models?| systems?| methods?)?|ens\.?"),
}
SETTING_WORD = any_word(
    r"(?:zero|one|few|\d+)[- ]shots?|fine-?tun\w+|(?:un|semi-|self-|weakly[- ])?supervised|in-domain|out-of-domain"
    r"|closed-book|open-book|frozen"
)
TICKS = frozenset("✓✔√☑•●⋆X")
CROSSES = frozenset("✗✘×✕-–—−◦○")
STATISTIC = any_word(
    r"sentences|sents?|tokens|words|documents|docs|examples|samples|instances|images|videos|classes|questions|pairs"
    r"|articles|entities|relations|nodes|edges|users|items|length|len|train(?:ing)?|total|vocab\w*|size|number|count"
    r"|dialogues|labels|learning rate|batch|epochs?|dropout|optimi[sz]er|weight decay|warm-?up|value"
    r"|hyper-?parameters?|layers"
)
FILLER = re.compile(
    r"^(?:(?:results?|performance|scores?|metrics?|data ?sets?|benchmarks?|tasks?|models?|methods?|o[nf]|for|set)\b ?)+"
    r"| (?:data ?sets?|benchmarks?|results?|scores?|metrics|on|for|corpus)$",
    re.IGNORECASE,
)
UNIT = re.compile(
    r"[(\[] ?(?:in )?(?:%|m?s|sec\w*\.?|min\w*|h|hours?|[KMGT]i?B?|dB|[×x] ?10+\S{0,3}) ?[)\]]|\(± ?\w+\.?\)|(?<!\d)%"
    r"|[↑↓⇑⇓]|\( ?[↑↓] ?\)"
)


def names_systems(title: str) -> bool:
    return bool(METHOD_TITLE.search(title) or MODEL_TITLE.search(title))


def could_be_name(label: str) -> bool:
    is_plain = label.lower() in NO_NAME or SETTING_WORD.search(label) or NO_SCORE.search(label)
    return (
        1 < len(label) < 40
        and label.count(" ") < 4
        and label[0].isalnum()
        and any(map(str.isalpha, label))
        and not is_plain
    )


def is_sentence(label: str) -> bool:
    """Such as a prompt."""
    return label.endswith((".", "?")) and label.count(" ") > 3 and label[1:].islower()

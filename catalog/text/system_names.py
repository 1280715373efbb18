"""The name of a system in a table, without what differs between papers: "BiDAF (single) [3]" is BiDAF."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from catalog.text.names import name_key, words

_YEAR = r"(?:19|20)\d\d[a-z]?"
_FAMILY = r"(?:(?:van|von|de[nr]?|dos) ){0,2}[A-ZÀ-Þ][^\W\d_A-Z][^\W\d_]{0,24}(?:-[^\W\d_]{1,24})?"
_SEVERAL = rf"{_FAMILY}(?: et\.? ?al\b\.?| (?:and|&) {_FAMILY}(?=,? ?[(\[]?{_YEAR}))"
_CITATION = re.compile(
    rf"[(\[] ?(?:{_SEVERAL}(?:,? ?[(\[]?{_YEAR}\)?)??|{_FAMILY},? ?{_YEAR}) ?[)\]]"
    rf"|(?<![\w-])(?:{_SEVERAL}(?:,? ?(?:[(\[]{_YEAR}[)\]]|{_YEAR}))?|^{_FAMILY},? ?\({_YEAR}\))"
)
_REFERENCE = re.compile(
    r"\[\d{1,3}(?:, ?\d{1,3})*\]|[*∗†‡§¶⋆★♦♣♠♢◦]|\[[^\[\]]{0,80}[Uu]npublished\)?\]|\([Uu]npublished\)"
)
_ENSEMBLE = re.compile(r"(?<!w/o )(?<!no )(?<!non-)\b(?:ensembled?|ensembles|ens\b\.?)(?: (?:models?|results?))?", re.I)
_SINGLE = re.compile(
    r"\bsingle[- ]models?\b|(?:^|(?<=[(,])|(?<=[,-] )) ?single(?= ?(?:[),]|$))| single$", re.IGNORECASE
)
_WE = r"ours|(?:this|our) (?:work|paper)|proposed"
_OWN_MARK = re.compile(rf"(?<=[(,]) ?(?:{_WE}|our(?: model| method)?) ?(?=[),])|[ ,:–-]+ours$", re.IGNORECASE)
_KIND = r"(?:model|method|approach|system|framework|network|architecture|result)s?"
_OURS = re.compile(
    rf"(?:the )?(?:(?:our |proposed |full |final |complete ){{1,3}}{_KIND}|{_WE}|(?:our|full)$)(?![^\W_])",
    re.IGNORECASE,
)
_OUR = re.compile(r"^(?:our|the) (?:proposed )?", re.IGNORECASE)
_EMPTY = re.compile(r"[(\[][ ,;]*[)\]]|(?<=\()[ ,;]+|[ ,;]+(?=\))")
_MAIN = re.compile(r" ?\((?:full|full model|complete)\)$", re.IGNORECASE)
_FILLER = re.compile(r" (?:encoders?|models?|baselines?)$", re.IGNORECASE)
_LEADING = re.compile(r"^(?:(ensemble)|single)(?: model)? ?[-–:] ", re.IGNORECASE)
_RELATIVE = re.compile(r"[+\-–−—&,]|(?:w/o?|with|without|no|only|and|plus|minus)(?![^\W_])", re.IGNORECASE)
_HUMAN = re.compile(r"humans?(?: (?:performance|perf\.?|baseline|level|\(?estimated?\)?))?", re.IGNORECASE)
_FOR_REFERENCE = re.compile(
    r"^(?:humans?(?: (?:performance|experts?|annotators?|agreement|accuracy|evaluation))?|gt|ground[- ]truth"
    r"|real (?:data|images))(?:$| ?[(,])|\boracle\b|\bupper[- ]?bound\b",
    re.IGNORECASE,
)
# A parser is trained with a dynamic or a static one.
_NO_ORACLE = re.compile(r"\b(?:w/o|without|non?|dyn\.?|dynamic|static)[- ]oracle", re.IGNORECASE)
_OPERATOR = re.compile("[→←↔∪∩⊕⊗]")
# Names made of only these words say nothing without their paper.
_PLACEHOLDERS = frozenset(
    [
        "baseline",
        "baselines",
        "base",
        "basic",
        "best",
        "previous",
        "prior",
        "published",
        "reported",
        "state",
        "of",
        "the",
        "art",
        "sota",
        "model",
        "models",
        "method",
        "system",
        "approach",
        "our",
        "ours",
        "full",
        "default",
        "standard",
        "vanilla",
        "original",
        "simple",
        "single",
        "large",
        "small",
        "big",
        "medium",
        "oracle",
        "upper",
        "lower",
        "bound",
        "none",
        "all",
        "top",
        "leaderboard",
        "result",
        "results",
        "work",
        "a",
        "b",
        "c",
        "i",
        "ii",
        "iii",
        "implementation",
        "impl",
        "scratch",
        "from",
        "teacher",
        "student",
        "supervised",
        "unsupervised",
        "zero",
        "few",
        "shot",
        "fine",
        "finetune",
        "finetuning",
        "finetuned",
        "tune",
        "tuning",
        "tuned",
        "pretrained",
        "pre",
        "trained",
        "joint",
        "ensemble",
        "average",
        "avg",
        "other",
        "others",
    ]
)
# And these are what every paper builds and trains in its own way.
_ARCHITECTURES = _PLACEHOLDERS | frozenset(
    [
        "lstm",
        "lstms",
        "bilstm",
        "blstm",
        "bi",
        "bidirectional",
        "gru",
        "bigru",
        "rnn",
        "rnns",
        "birnn",
        "cnn",
        "cnns",
        "convnet",
        "mlp",
        "dnn",
        "svm",
        "svms",
        "crf",
        "knn",
        "nb",
        "lr",
        "linear",
        "logistic",
        "regression",
        "naive",
        "bayes",
        "random",
        "forest",
        "guess",
        "chance",
        "majority",
        "class",
        "most",
        "frequent",
        "bow",
        "cbow",
        "nbow",
        "bag",
        "words",
        "word",
        "char",
        "attention",
        "att",
        "attn",
        "seq2seq",
        "encoder",
        "decoder",
        "encoders",
        "transformer",
        "deep",
        "neural",
        "network",
        "net",
        "layer",
        "layers",
        "stacked",
        "max",
        "mean",
        "pooling",
        "classifier",
        "features",
        "unigram",
        "unigrams",
        "bigram",
        "bigrams",
        "tf",
        "idf",
        "tfidf",
        "with",
        "and",
        "autoencoder",
        "ae",
        "vae",
        "gan",
        "gcn",
        "gnn",
    ]
)


class NameKind(IntEnum):
    """From the least telling to the most."""

    PLACEHOLDER = 0  # "Baseline", "Ours", "+ dropout"
    CITATION = 1  # "Seo et al. (2017)"
    ARCHITECTURE = 2  # "LSTM"
    NAME = 3


class SystemName(NamedTuple):
    label: str
    key: str
    kind: NameKind
    is_ensemble: bool


@lru_cache(maxsize=50_000)
def system_name(text: str, own_method: str = "") -> SystemName:
    """`own_method` takes the place of "Ours"."""
    text, is_ensemble = without_ensemble(" ".join(_REFERENCE.sub(" ", text).split()))
    text = _tidy(_OWN_MARK.sub("", text))
    if (cited := _CITATION.match(text)) and not text.startswith(("(", "[")):
        kind = NameKind.NAME if name_key(text[cited.end() :]) else NameKind.CITATION
        return SystemName(text, name_key(text), kind, is_ensemble)
    if not (name := _MAIN.sub("", _tidy(_CITATION.sub(" ", text)))) and text:
        return SystemName(text.strip("()[] "), name_key(text), NameKind.CITATION, is_ensemble)
    if (ours := _OURS.match(name)) or not name:
        rest = name[ours.end() :] if ours else ""
        if not own_method:
            return SystemName(name, f"ours{name_key(rest)}", NameKind.PLACEHOLDER, is_ensemble)
        name = _tidy(rest.strip(" :()")) if name_key(own_method) in name_key(rest) else own_method + rest
    label = "Human performance" if _HUMAN.fullmatch(name) else name
    plain = _OUR.sub("", label)
    kind, stem = _kind(plain), _FILLER.sub("", plain)
    # "- attention" and "attention" are two rows of a table.
    key = "-" * plain.startswith(("-", "–", "−", "—")) + name_key(plain if kind == NameKind.PLACEHOLDER else stem)
    key += "".join(_OPERATOR.findall(plain))  # as are "A → B" and "A ∪ B"
    return SystemName(plain if kind == NameKind.NAME else label, key, kind, is_ensemble)


def without_ensemble(text: str) -> tuple[str, bool]:
    """A system is a single model unless it says otherwise, so both words go."""
    rest, count = _ENSEMBLE.subn("", _LEADING.sub(r"\1 ", text))
    return _tidy(_SINGLE.sub("", rest.replace("+ )", ")").rstrip("+ ") if count else rest)), count > 0


@lru_cache(maxsize=50_000)
def is_for_reference(label: str, setting: tuple[str, ...] = ()) -> bool:
    """People, oracles and upper bounds show what can be reached, and do not compete."""
    return any(_FOR_REFERENCE.search(_NO_ORACLE.sub("", text)) for text in (label, *setting))


def are_alike(one: str, other: str) -> bool:
    """Whether two names begin with the same word, or one is the other's initials."""
    short, long = sorted((words(one), words(other)), key=len)
    return bool(short) and (short[0] == long[0] or (len(short[0]) > 1 and short[0] == "".join(w[0] for w in long)))


def _kind(name: str) -> NameKind:
    said = {word for word in words(name) if not word.removesuffix("d").isdigit()}
    if _RELATIVE.match(name) or said <= _PLACEHOLDERS:
        return NameKind.PLACEHOLDER
    return NameKind.ARCHITECTURE if said <= _ARCHITECTURES else NameKind.NAME


def _tidy(text: str) -> str:
    return " ".join(_EMPTY.sub("", text).split()).strip(" ,;:").rstrip(" -–")

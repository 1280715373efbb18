"""One benchmark serves several tasks and kinds of supervision, which only a caption or a title tells apart."""

import re

_TASKS = {
    "coreference": r"coref\w*",
    "roles": r"semantic[- ]roles?|SRL",
    "entities": r"named[- ]entit\w+|NER",
    "tagging": r"part[- ]of[- ]speech|POS",
    "chunking": r"chunking",
    "constituency": r"constituen\w+",
    "dependency": r"dependency pars\w+",
    "relations": r"relation (?:extraction|classification)",
    "detection": r"object detect\w+|detection (?:results?|performance)",
    "instances": r"instance segmentation",
    "semantic segmentation": r"semantic segmentation",
    "panoptic": r"panoptic",
    "pose": r"keypoints?|pose estimation",
    "captioning": r"captioning",
    "retrieval": r"retrieval",
    "tracking": r"tracking",
    "depth": r"depth (?:estimation|prediction)",
    "completion": r"depth completion",
    "flow": r"optical flow",
    "stereo": r"stereo",
}
# Each makes a task harder, so a result without it is no stronger.
_HANDICAPS = {
    "zero-shot": r"(?:zero|0)[- ]shot|training[- ]free|open[- ]vocabulary",
    "few-shot": r"(?:few|one|[1-9]\d?)[- ]shot|low[- ]resource",
    "unsupervised": r"unsupervised",
    "weak": r"(?:semi|weakly)[- ]supervised",
    "probing": r"linear (?:prob\w+|evaluation)",
    "continual": r"continual|incremental learning|class[- ]incremental",
    "noise": r"(?:label noise|noisy labels?)",
    "long tail": r"long[- ]tail\w*",
    "attack": r"adversarial (?:attacks?|robustness)|robust accuracy",
    "federated": r"federated",
    "privacy": r"differential(?:ly)? priva\w+",
    "quantised": r"quanti[sz]\w+",
}
_HIDDEN_TESTS = re.compile(r"\b(?:Super|X)?GLUE\b")


def _patterns(listed: dict[str, str]) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for name, words in listed.items()}


_TASK_PATTERNS, _HANDICAP_PATTERNS = _patterns(_TASKS), _patterns(_HANDICAPS)


def may_be_one_task(own: tuple[str, str], other: tuple[str, str]) -> bool:
    """Each is a table's caption and its paper's title."""
    tasks = [_found(_TASK_PATTERNS, caption) or _found(_TASK_PATTERNS, title) for caption, title in (own, other)]
    if all(tasks) and tasks[0].isdisjoint(tasks[1]):
        return False
    handicaps = _found(_HANDICAP_PATTERNS, " ".join(own))
    return not handicaps or not handicaps.isdisjoint(_found(_HANDICAP_PATTERNS, " ".join(other)))


def has_hidden_tests(caption: str) -> bool:
    """Only a server scores these suites' test sets, so a table that names no split is most often of the dev set."""
    return bool(_HIDDEN_TESTS.search(caption))


def _found(patterns: dict[str, re.Pattern[str]], text: str) -> set[str]:
    return {name for name, pattern in patterns.items() if pattern.search(text)}

"""The words by which tables, captions and the text around them are understood."""

import re
from functools import lru_cache


def _any(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{alternatives})(?![^\W_])", re.IGNORECASE)


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# The titles of label columns.
METHOD_TITLE = _any(
    r"methods?|approach(?:es)?|algorithms?|algo?|systems?|strateg(?:y|ies)|techniques?|variants?|ablations?|baselines?"
    r"|parsers?|teams?|attacks?|defen[cs]es?|optimi[sz]ers?|frameworks?|schemes?|configurations?"
)
MODEL_TITLE = _any(r"models?|l?lms?|plms?|[ml]?v?l?lms?|architectures?|arch|networks?|classifiers?|agents?|retrievers?")
BASE_MODEL_TITLE = _any(r"backbones?|base|foundation|pre-?trained|teacher|target")
SETTING_TITLE = _any(
    r"backbones?|base|foundation|encoders?|decoders?|llms?|plms?|models?|arch(?:itectures?)?|teacher|student|size"
    r"|shots?|settings?|setup|split|lang(?:uages?)?|domains?|bits?|resolution|tasks?"
)
DATA_TITLE = re.compile(
    r"(?:(?:test|eval\w*|target) )?(?:data ?sets?|benchmarks?|corpus|corpora|treebanks?)(?: name)?|test sets?|data",
    re.IGNORECASE,
)
TRAINING_TITLE = _any(r"train\w*|pre-?train\w*|pre|pt|source|extra|external|additional|supervision|fine-?tun\w*")
SUBJECT_TITLE = _any(
    r"tasks?|lang(?:uages?)?|domains?|categor(?:y|ies)|class(?:es)?|types?|games?|scenes?|objects?|splits?"
)
METRIC_TITLE = re.compile(r"(?:eval\w* )?(?:metrics?|measures?|criteri(?:on|a))", re.IGNORECASE)
SOURCE_TITLE = _any(r"ref(?:erences?)?|venues?|publications?|pub|papers?|year|authors?")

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
    r"^[∆Δ△]|[ (][∆Δ△]\)?$|^\+/-|^±|^(?:sd|std\.?(?: ?dev\.?)?|standard deviation)\W*$"
    r"|(?<![^\W_])(?:delta|diff(?:erence)?|gains?|impr?o?v?(?:ements?)?|drop|gap|change|increase|decrease|reduction"
    r"|degradation)(?:\W*$| \(| over| vs| from| in )",
    re.IGNORECASE,
)
NO_SYSTEM = re.compile(
    r"(?:(?:rel|abs|avg|perf)\w*\.? |% ?)?(?:[∆Δ△](?! [A-Z])|(?:delta|diff(?:erence)?|gains?|imp(?:r|rov|rove"
    r"|rovements?)?|p-value|std|standard deviation)\b).{0,25}|(?:#|num\b|number of|no\. of|param).{0,30}",
    re.IGNORECASE,
)
NAMELY = re.compile(r"\b(?:namely|including|i\.e\.)")
LANGUAGES = re.compile(
    r"^(?:[a-z]{2}|[A-Za-z]{2} ?[-–→↔⇒] ?[A-Za-z]{2}|English|German|French|Spanish|Italian|Portuguese|Dutch|Russian"
    r"|Czech|Chinese|Japanese|Korean|Arabic|Hindi|Turkish|Finnish)$"
)
ONLY_A_VALUE = re.compile(r"@ ?\d+|\S{1,8} ?= ?[\d.]+")
AVERAGE = _any(r"avg\.?|ave\.?|aver\.|averaged?|mean|macro[- ]av\w+\.?")
OVERALL = _any(r"overall|all|total|sum|score")

# Settings, each with its usual spelling. The first that fits a word takes it.
SPLITS = {
    "test-dev": _any(r"test[- ]dev"),
    "test-std": _any(r"test[- ]st(?:andar)?d"),
    "dev": _any(r"dev(?:el(?:opment)?)?\.?(?: ?sets?| data| split)?"),
    "val": _any(r"val(?:id(?:ation)?)?\.?(?: ?sets?| data| split)?"),
    "test": _any(r"test(?:ing)?(?![- ]time)(?: ?sets?| data| split)?"),
    "train": _any(r"train(?:ing)?(?: ?sets?| split)|train(?:ing)?(?=\W*$| acc| err| loss| ppl| perp)"),
}
ENSEMBLES = {
    "single": _any(r"single(?:[- ]models?| systems?)|single(?=\W*$|[),;]| dev| test)|sgl\.?"),
    "ensemble": _any(r"ensembled?s?(?: models?| systems?| methods?)?|ens\.?"),
}
SPLIT_IN_PROSE = re.compile(
    r"\b(dev(?:elopment)?|val(?:idation)?|test(?:-dev|-std)?)\b(?=\W*$|[.,)]| (?:and|or) |/"
    r"|[- ](?:sets?|data|splits?|results?|acc|err|perf|scores?|perp|portion|leaderboard|F1|BLEU))",
    re.IGNORECASE,
)
SETTING_WORD = _any(
    r"(?:zero|one|few|\d+)[- ]shots?|fine-?tun\w+|(?:un|semi-|self-|weakly[- ])?supervised|in-domain|out-of-domain"
    r"|closed-book|open-book|frozen"
)

# Systems.
OURS = _any(r"ours?(?! ?(?:re-?)?(?:impl|prod|run|repl|eval|baseline))|proposed|this (?:work|paper|study)|prop(?=[.-])")
REPRODUCED = _any(r"re-?impl\w*|reprod\w*|our (?:impl\w*|runs?|repl\w*)|replicat\w+")
ONLY_OURS = re.compile(
    r"(?:(?:our|the) )?proposed(?: (?:model|method|approach|system|framework|algorithm))?|ours|this (?:work|paper"
    r"|study)|our(?: (?:model|method|approach|system|framework|algorithm|work|results?)s?)?",
    re.IGNORECASE,
)
WHOLE_METHOD = re.compile(
    r"(?:the )?(?:full|complete|final|whole|default|all)(?: (?:model|method|system))?", re.IGNORECASE
)
OTHERS = _any(
    r"baselines?|previous\w*|prior|published|existing|other|leaderboard|state[- ]of[- ]the[- ]art|sota|related"
    r"|competing"
)
BASELINE = _any(
    r"baselines?|humans?|random|rand|majority|chance|oracle|upper[- ]bound|vanilla|sota|state[- ]of[- ]the[- ]art"
    r"|previous|prior|best (?:published|reported)|ground[- ]truth|gt"
)
REMOVAL = re.compile(r"^(?:[-−–—] ?(?=[^\W\d])|no[ -]|remov|minus )|(?<![^\W_])(?:w/o|wo/|w\.o\.|without)", re.I)
REMOVED_TITLE = _any(r"ablated|removed|excluded")
GROUP_OF_SYSTEMS = _any(r"ablations?|methods|models|systems|baselines|variants|results|approaches|analysis|study")
BOUND = _any(r"humans?|oracle|upper[- ]?bound|ground[- ]truth|gt")
PROPOSES = re.compile(
    r"\b(?:[Ww]e|paper|work) (?:\w+ )?(?:propos|introduc|present|develop|design|describ)\w+ "
    r"(?!(?:[\w,-]+ ){0,6}(?:[Bb]enchmark|data ?set|corpus|study|analysis|survey|evaluation))"
    r"|\b[Oo]ur (?:\w+ )?(?:model|method|approach|system)|\bproposed (?:\w+ )?(?:model|method|approach|algorithm)"
)
# In lower case. The last of these before a name says how the text speaks of it.
STANCE = re.compile(
    r"\b(?:(?P<ours>we (?:\w+ )?(?:propose|introduce|develop|design|call|name)|the proposed|our (?!exp|res|base|impl"
    r"|eval|re-))|(?P<rival>than|outperform\w*|surpass\w*|over|against|compar\w+|baselines?|unlike|versus|vs|existing"
    r"|previous|prior)\b|(?:on|of|from|with|to|by|using|in|for|upon|that|which|into|and the)\b)"
)
CONTINUATION = re.compile(
    r"[+&↪→⊢└↳]|[-−–—] ?(?=[^\W\d])|(?:w/o?|w\.o?\.|with|without|minus|plus)(?![^\W_])|w/", re.IGNORECASE
)
TICKS = frozenset("✓✔√☑•●⋆X")
CROSSES = frozenset("✗✘×✕-–—−◦○")

# Captions.
STATISTICS_CAPTION = _any(r"statistics?|stats|^hyper-? ?parameters?|confusion matri(?:x|ces)")
NO_RESULTS_CAPTION = _any(
    r"statistics?|stats|hyper-? ?parameters?|notations?|prompts? (?:for|used|we|templates?)|templates?|case stud(?:y"
    r"|ies)|(?:data ?sets?|corpus|corpora|data) (?:summary|details|overview|descriptions?|sizes?|splits?|used"
    r"|information)|(?:summary|overview|details|descriptions?|list|characteristics|composition|properties) of"
    r"|distributions?|frequenc(?:y|ies)|counts?|sizes? of|(?:training|implementation|model|experimental) (?:details"
    r"|settings?|setup)|configurations?|(?:parameter )?settings (?:for|of|used)|architectures? (?:of|for|details)"
    r"|examples? (?:of|from|for)|an example|(?:the |total |average )?numbers? of|proportions?|percentages? of|overlap"
    r"|confusion matri(?:x|ces)|annotators?|licen[sc]es?"
)
RESULTS_CAPTION = _any(
    r"results?|performances?|ablations?|evaluations?|scores?|effects?|impacts?|influence|comparisons?|compar(?:e[sd]?"
    r"|ing)|outperforms?|experiments?|accuracies|errors?|improve\w*|baselines?|state[- ]of[- ]the[- ]art|quality"
)
STATISTIC = _any(
    r"sentences|sents?|tokens|words|documents|docs|examples|samples|instances|images|videos|classes|questions|pairs"
    r"|articles|entities|relations|nodes|edges|users|items|length|len|train(?:ing)?|total|vocab\w*|size|number|count"
    r"|dialogues|labels|learning rate|batch|epochs?|dropout|optimi[sz]er|weight decay|warm-?up|value"
    r"|hyper-?parameters?|layers"
)
COMPARISON = _any(
    r"compar\w+ (?:with|to|against|of (?:different |various )?methods)|state[- ]of[- ]the[- ]art|main results|baselines"
)
ABLATION = _any(r"ablat\w+")
VARIATION = _any(
    r"(?:effects?|effectiveness|impacts?|influence|contributions?|importance|role) of|sensitivity (?:to|analysis|of)"
    r"|varying|variants|variations|different (?:numbers?|values?|sizes?|components?|choices?)|components?"
)
TRAINED_ON = re.compile(
    r"(?:train(?:ed|ing|s)?|tun(?:ed|ing)|initiali[sz]ed|transferr?(?:ed|ing)?|learn(?:ed|t)|augmented)"
    r"(?: \w+){0,2} (?:on|with|from|using)(?: the)? $",
    re.IGNORECASE,
)

# Names of data.
DATA_NOUN = r"[dD]ata ?sets?|[bB]enchmarks?|[cC]orpus|[cC]orpora|(?:test|dev|development|validation) sets?|shared task"
LAST_DATA_NOUN = re.compile(r" (?:data ?set|benchmark|corpus)$", re.IGNORECASE)
DATA_IN_TITLE = _any(r"benchmark|data ?set|corpus")
ADJECTIVE_ENDINGS = ("al", "ic", "ive", "ed", "ing", "ent", "ar")
VERSION_WORDS = _set("adversarial")  # in lower case too, they are part of a benchmark's name
FILLER = re.compile(
    r"^(?:results?|performance|scores?|metrics?|data ?sets?|benchmarks?|tasks?|models?|methods?|on|of|set)\b ?"
    r"| (?:data ?sets?|benchmarks?|results?|scores?|metrics|on|corpus)$",
    re.IGNORECASE,
)
NO_NAME = _set(
    "the a an our this these that those each all both two three four five six seven eight nine ten other several "
    "many some for in on of and with from to as we it its their new existing table tables figure fig section "
    "appendix results result training train test testing dev development validation evaluation benchmark benchmarks "
    "dataset datasets data set corpus model models method methods task tasks base large small full average avg mean "
    "overall total score scores time hard easy medium human original standard public real synthetic text image video "
    "code general main source target top best final nlp qa nli ner pos mt nmt llm llms lm ml ai cv ir rc mrc vqa asr "
    "gec wsd srl ood id iid sota rl sft nlu nlg icl rag gpu english german french chinese spanish russian japanese "
    "arabic czech hindi korean italian dutch multilingual however different various experiments experimental "
    "performance comparison statistics details additional large-scale i ii iii"
)

# Metrics, by the key of a short form.
USUAL_METRICS = {
    **dict.fromkeys(("acc", "accu", "accuracy", "accuracies", "classificationaccuracy"), "accuracy"),
    **dict.fromkeys(("err", "error", "errors", "errorrate", "errorrates", "classificationerror"), "error rate"),
    **dict.fromkeys(("em", "exactmatch", "exactmatchaccuracy"), "EM"),
    **dict.fromkeys(("prec", "precision"), "precision"),
    **dict.fromkeys(("rec", "recall"), "recall"),
    **dict.fromkeys(("ppl", "perplexity", "perplexities", "perp"), "perplexity"),
    **dict.fromkeys(("fscore", "fscores", "fmeasure"), "F1"),
    **dict.fromkeys(("pearson", "pearsons", "pearsonr"), "Pearson correlation"),
    **dict.fromkeys(("spearman", "spearmans"), "Spearman correlation"),
    **dict.fromkeys(("matthewscorrelation", "matthewcorrelation", "matthewscorr"), "Matthews correlation"),
    **dict.fromkeys(("bleu", "bleuscore"), "BLEU"),
    **dict.fromkeys(("testingerrors", "testerrors", "classificationerrors"), "error rate"),
    **dict.fromkeys(("computationtime", "timetaken", "averagetime", "executiontime", "timecost"), "time"),
    "r²": "R²",
    "meanreciprocalrank": "MRR",
    "meanaverageprecision": "MAP",
    "worderrorrate": "WER",
    "time": "time",
    "speed": "speed",
    "correlation": "correlation",
}
# Common in tables, though rare in the abstracts that the vocabulary's list is for.
MORE_METRICS = _set(
    "NIST NPV V-measure mAcc MUC CEAF SARI FKGL GLEU UAR R-Precision ADD(-S) ADD-S Distinct-1 Distinct-2 BWT FWT QWK "
    "CCC Smatch AlignScore BARTScore MoverScore SummaC SSIM MPJPE AUPR"
)
COMMON_METRICS = ("accuracy", "F1", "BLEU", "ROUGE", "perplexity", "error rate", "WER", "MRR", "mIoU", "AUC", "FID")
ONLY_IN_CAPITALS = _set("is ar ex sr cd pq adds")
LETTER_METRICS = {"p": "precision", "pr": "precision", "pre": "precision", "r": "recall", "re": "recall", "f": "F1"}
# In a sentence these are ordinary words more often than not.
NO_METRIC_IN_PROSE = _set(
    "loss return reward memory parameters cost compute energy coverage agreement validity forgetting regret toxicity "
    "time speed sensitivity specificity acceleration modelsize trainableparameters parametercount crossentropy "
    "cosinesimilarity kldivergence errors rec perp nist correlation samplingsteps dataefficiency sampleefficiency "
    "computationalcost top1 top5"
)
METRIC_HEAD = _any(
    r"acc(?:uracy)?|rates?|scores?|errors?|similarity|distance|correlation|corr|precision|recall|performance|time|value"
    r"|consistency|coherence|fluency|relevance|diversity|faithfulness|helpfulness|quality|loss|ratio|measure"
    r"|curve|index|coefficient"
)
PLAIN_METRIC_HEAD = _any(r"acc(?:uracy)?|rates?|errors?|time")
ABOUT_A_METRIC = (" between ", " against ", " vs. ")  # what stands before one that is not itself reported
COST = _any(
    r"time|latency|speed(?:-?up)?|throughput|memory|mem(?![-\w])|[gmt]?flops?|[gm]?macs?|fps|cost|runtime|hours"
    r"|tokens/s"
)
PERCENTAGE = _any(r"accuracy|F1|EM|precision|recall|BLEU|ROUGE|error rate|MAP|MRR|AUC")
UNIT = re.compile(
    r"[(\[] ?(?:in )?(?:%|m?s|sec\w*\.?|min\w*|h|hours?|[KMGT]i?B?|dB|[×x] ?10+\S{0,3}) ?[)\]]|\(± ?\w+\.?\)|(?<!\d)%"
    r"|[↑↓⇑⇓]|\( ?[↑↓] ?\)"
)


@lru_cache(maxsize=1000)
def is_cost(metric: str) -> bool:
    return bool(COST.search(metric))


def names_systems(title: str) -> bool:
    return bool(METHOD_TITLE.search(title) or MODEL_TITLE.search(title))


def uses_model(caption: str, name: str) -> bool:
    """As the base of all systems, and not as their judge or rival."""
    return bool(
        re.search(
            rf"(?<!compared )(?<!comparison )\b(?:on|with|using|for|of) (?:the )?{re.escape(name)}",
            caption,
            re.IGNORECASE,
        )
    )


def could_be_name(label: str) -> bool:
    is_plain = label.lower() in NO_NAME or SETTING_WORD.search(label) or NO_SCORE.search(label)
    return (
        1 < len(label) < 40
        and label.count(" ") < 4
        and label[0].isalnum()
        and any(map(str.isalpha, label))
        and not is_plain
    )

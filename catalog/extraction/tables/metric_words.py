"""The words for metrics, beyond those of the vocabulary."""

from functools import lru_cache

from catalog.extraction.results.lexicon import word_set
from catalog.extraction.tables.patterns import any_word

# Metrics, by the key of a short form.
USUAL_METRICS = {
    **dict.fromkeys(("acc", "accu", "accuracy", "accuracies", "classificationaccuracy"), "accuracy"),
    **dict.fromkeys(("err", "error", "errors", "errorrate", "errorrates", "classificationerror"), "error rate"),
    **dict.fromkeys(("em", "exactmatch", "exactmatchaccuracy"), "EM"),
    **dict.fromkeys(("prec", "precision"), "precision"),
    **dict.fromkeys(("rec", "recall"), "recall"),
    **dict.fromkeys(("ppl", "perplexity", "perplexities", "perp"), "perplexity"),
    **dict.fromkeys(("fscore", "fscores", "fmeasure"), "F1"),
    **dict.fromkeys(("pearson", "pearsons", "pearsonr", "pearsonsr"), "Pearson correlation"),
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
MORE_METRICS = word_set(
    "NIST NPV V-measure mAcc MUC CEAF SARI FKGL GLEU UAR R-Precision ADD-S Distinct-1 Distinct-2 BWT FWT QWK "
    "CCC Smatch AlignScore BARTScore MoverScore SummaC SSIM MPJPE AUPR chrF2"
)
# Other metrics than the one with the same letters. A name's last word ends before its closing bracket.
KEPT_APART = {"MAP": "MAP", "ADD(-S": "ADD(-S)"}
COMMON_METRICS = ("accuracy", "F1", "BLEU", "ROUGE", "perplexity", "error rate", "WER", "MRR", "mIoU", "AUC", "FID")
ONLY_IN_CAPITALS = word_set("is ar ex sr cd pq adds chair")
LETTER_METRICS = {"p": "precision", "pr": "precision", "pre": "precision", "r": "recall", "re": "recall", "f": "F1"}
# These count only in a paper that names the metric, and the initials only beside each other.
CORRELATIONS = {"r": "Pearson correlation", "ρ": "Spearman correlation", "τ": "Kendall's tau"}
INITIALS = {"M": "METEOR", "C": "CIDEr", "S": "SPICE", "R": "ROUGE"}
# In a sentence these are ordinary words more often than not.
NO_METRIC_IN_PROSE = word_set(
    "loss return reward memory parameters cost compute energy coverage agreement validity forgetting regret toxicity "
    "time speed sensitivity specificity acceleration modelsize trainableparameters parametercount crossentropy "
    "cosinesimilarity kldivergence errors rec perp nist correlation samplingsteps dataefficiency sampleefficiency "
    "computationalcost top1 top5"
)
METRIC_HEAD = any_word(
    r"acc(?:uracy)?|rates?|scores?|errors?|similarity|distance|correlation|corr|precision|recall|performance|time|value"
    r"|consistency|coherence|fluency|relevance|diversity|faithfulness|helpfulness|quality|loss|ratio|measure"
    r"|curve|index|coefficient"
)
# As a header, these name what is measured, unless they stand over its values.
QUALITY = any_word(
    r"sparsity|robustness|fairness|stability|novelty|informativeness|naturalness|readability|factuality|adequacy"
    r"|correctness|completeness|conciseness|simplicity|grammaticality|efficiency|fidelity|uniqueness"
)
# The text says these of any good result, whatever its metric.
LOOSELY_USED = word_set("accuracy precision recall")
PROPERTY_OF_SYSTEM = any_word(r"compression|sparsity")
PLAIN_METRIC_HEAD = any_word(r"acc(?:uracy)?|rates?|errors?|time")
ABOUT_A_METRIC = (" between ", " against ", " vs. ")  # what stands before one that is not itself reported
COST = any_word(
    r"time|latency|speed(?:-?up)?|throughput|memory|mem(?![-\w])|[gmt]?flops?|[gm]?macs?|fps|cost|runtime|hours"
    r"|tokens/s"
)
PERCENTAGE = any_word(r"accuracy|F1|EM|precision|recall|BLEU|ROUGE|error rate|MAP|MRR|AUC")


@lru_cache(maxsize=1000)
def is_cost(metric: str) -> bool:
    return bool(COST.search(metric))

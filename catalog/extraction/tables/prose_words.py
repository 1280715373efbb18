"""The words by which captions and the text around a table are understood."""

import re

from catalog.extraction.results.lexicon import word_set
from catalog.extraction.tables.patterns import any_word

SPLIT_IN_PROSE = re.compile(
    r"\b(dev(?:elopment)?|val(?:idation)?|test(?:-dev|-std)?)\b(?=\W*$|[.,)]| (?:and|or) |/"
    r"|[- ](?:sets?|data|splits?|results?|acc|err|perf|scores?|perp|portion|leaderboard|F1|BLEU))",
    re.IGNORECASE,
)
# A caption's key, as in "† denotes an ensemble".
STANDS_FOR_ENSEMBLE = re.compile(
    r"(?:[“\"‘'](\w{1,6})[”\"’']|([*†‡§]))(?::| (?:refers to|denotes?|means|stands for|indicates?|marks?))? (?:an? "
    r"|the )?ensemble"
)
# Captions.
STATISTICS_CAPTION = any_word(r"statistics?|stats|^hyper-? ?parameters?|confusion matri(?:x|ces)")
NO_RESULTS_CAPTION = any_word(
    r"statistics?|stats|hyper-? ?parameters?|notations?|prompts? (?:for|used|we|templates?)|templates?|case stud(?:y"
    r"|ies)|(?:data ?sets?|corpus|corpora|data) (?:summary|details|overview|descriptions?|sizes?|splits?|used"
    r"|information)|(?:summary|overview|details|descriptions?|list|characteristics|composition|properties) of"
    r"|distributions?|frequenc(?:y|ies)|counts?|(?:size|dimension)s? of"
    r"|(?:training|implementation|model|experimental) (?:details|settings?|setup)"
    r"|configurations?|(?:parameter )?settings (?:for|of|used)|architectures? (?:of|for|details)"
    r"|examples? (?:of|from|for)|an example|(?:the |total |average )?numbers? of|proportions?|percentages? of|overlap"
    r"|confusion matri(?:x|ces)|annotators?|licen[sc]es?"
)
RESULTS_CAPTION = any_word(
    r"results?|performances?|ablations?|evaluations?|scores?|effects?|impacts?|influence|comparisons?|compar(?:e[sd]?"
    r"|ing)|outperforms?|experiments?|accuracies|errors?|improve\w*|baselines?|state[- ]of[- ]the[- ]art|quality"
)
COMPARISON = any_word(
    r"compar\w+ (?:with|to|against|of (?:different |various )?methods)|state[- ]of[- ]the[- ]art|main results|baselines"
)
RUNS = any_word(r"runs|seeds|trials|restarts")
ABLATION = any_word(r"ablat\w+")
VARIATION = any_word(
    r"(?:effects?|effectiveness|impacts?|influence|contributions?|importance|role) of|sensitivity (?:to|analysis|of)"
    r"|varying|variants|variations|different (?:numbers?|values?|(?:\w+ )?sizes?|components?|choices?)|components?"
)
BEFORE_BASE_MODEL = re.compile(r"(?<!compared )(?<!comparison )\b(?:on|with|using|for|of) (?:the )?$", re.IGNORECASE)
TRAINED_ON = re.compile(
    r"(?:train(?:ed|ing|s)?|tun(?:ed|ing)|initiali[sz]ed|transferr?(?:ed|ing)?|learn(?:ed|t)|augmented)"
    r"(?: \w+){0,2} (?:on|with|from|using)(?: the)? $",
    re.IGNORECASE,
)
# Names of data.
DATA_NOUN = r"[dD]ata ?sets?|[bB]enchmarks?|[cC]orpus|[cC]orpora|(?:test|dev|development|validation) sets?|shared task"
LAST_DATA_NOUN = re.compile(r" (?:data ?set|benchmark|corpus)$", re.IGNORECASE)
DATA_IN_TITLE = any_word(
    r"(?:benchmark|data ?set|corpus)(?! (?:generat|distill|condens|prun|select|synthes|bias|shift))"
)
PENN_TREEBANK = "Penn Treebank"
PART_OF_PENN_TREEBANK = re.compile(r"(?:WSJ|PTB)(?:[- ](?:SD|YM|WSJ|PTB|(?:[Ss]ection )?2[1-4]))?(?: 3\.\d\.\d)?")
ADJECTIVE_ENDINGS = ("al", "ic", "ive", "ed", "ing", "ent", "ar")
VERSION_WORDS = word_set("adversarial")  # in lower case too, they are part of a benchmark's name
NO_NAME = word_set(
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

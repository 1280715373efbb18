"""The kinds of word that results are reported in."""

from enum import StrEnum


class TokenTag(StrEnum):
    NUMBER = "N"
    BENCHMARK = "B"
    OWN = "OWN"  # a method that the paper introduces
    NAME = "NAME"  # any other proper name
    METRIC = "M"
    SYSTEM = "SYS"  # a common noun for something that competes: model, baseline
    GAIN = "GAIN"  # a noun for a difference
    MORE = "MORE"  # a comparative
    VERB = "V"
    FILLER = "-"  # articles, adverbs and praise
    LINK = "LINK"  # prepositions, conjunctions, pronouns and punctuation
    WORD = "w"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def inflected(verbs: str) -> frozenset[str]:
    """Every regular form, and some that do not exist and so do no harm."""
    forms = set()
    for verb in verbs.split():
        stem = verb.removesuffix("e")
        forms |= {verb, f"{verb}s", f"{stem}ed", f"{stem}ing", f"{verb}{verb[-1]}ed", f"{verb}{verb[-1]}ing"}
        if verb.endswith(("s", "h")):
            forms.add(f"{verb}es")
    return frozenset(forms)


BEATING = inflected("outperform out-perform surpass beat exceed outpace outrank outscore overtake outstrip eclipse")
MATCHING = inflected("match rival")
TRAILING = inflected("underperform trail lag")
LOWERING = inflected("reduce cut decrease lower save shrink shorten slash drop degrade compress narrow eliminate")
HASTENING = inflected("accelerate") | word_set("speeds speeding")
RAISING = HASTENING | inflected("improve boost increase enhance raise lift elevate rise extend double push advance")
REACHING = inflected(
    "achieve attain reach obtain yield deliver provide offer show demonstrate exhibit get give produce record set "
    "establish secure realize bring lead result enable report observe score perform solve succeed complete fail"
) | word_set("achieved shown led got gave")
KEEPING = inflected("maintain retain preserve keep recover sustain remain")
SPENDING = inflected("use require utilize consume need take incur add introduce update train prune cost spend")
AUXILIARIES = word_set("is are was were be being been has have had having can could may will do does did cannot")
OTHER_VERBS = inflected(
    "find reveal indicate suggest confirm validate highlight underscore evaluate make run generate support allow "
    "represent correspond struggle suffer cause induce contain comprise consist cover span converge generalize "
    "operate ensure avoid close showcase excel approach handle contribute translate help remove prove become "
    "gain decline plateau collapse soar climb "
    "sacrifice compromise apply outline present propose mark pave rank compete fall"
) | word_set("found applies applied")
VERBS = BEATING | MATCHING | TRAILING | LOWERING | RAISING | REACHING | KEEPING | SPENDING | AUXILIARIES | OTHER_VERBS
# Forms that are nouns or adjectives, unless a subject or an auxiliary comes first.
SELDOM_VERBS = word_set(
    "training pruning matching leading results result set sets record records run runs running use update updates "
    "approach approaches advanced advances established trained proposed generated required support report reports "
    "complete span spans rank ranks ranking rankings scoring close match compressed extended enhanced present "
    "performing lag need needs mark operating pruned plateau collapse"
)

GAINS = word_set(
    "improvement improvements gain gains reduction reductions increase decrease drop drops boost margin margins "
    "saving savings degradation enhancement enhancements uplift lift advantage advantages decline rise "
    "superiority difference surge jump deterioration"
)
COMPARATIVES = word_set(
    "better higher lower faster slower fewer less more greater larger smaller longer shorter stronger weaker "
    "cheaper worse superior inferior tighter lighter quicker sharper narrower wider"
)
METRIC_NOUNS = word_set(
    "performance score scores rate rates quality efficiency time times cost costs speed speedup speedups speed-up "
    "speed-ups overhead overheads size length error errors accuracies success correlation consistency robustness "
    "fidelity diversity compression computation usage consumption footprint similarity sparsity convergence "
    "ratio tokens steps utility safety distance gap losses rewards returns reliability latencies "
    "f_1 agreement alignment correctness coverage"
)
SYSTEM_NOUNS = word_set(
    "model models method methods baseline baselines approach approaches system systems agent agents algorithm "
    "algorithms technique techniques framework frameworks counterpart counterparts competitor competitors variant "
    "variants alternative alternatives architecture architectures solver solvers policy policies strategy "
    "strategies attack attacks defense defenses detector detectors optimizer optimizers work works solutions "
    "schemes backbone backbones humans experts implementation implementations pipeline pipelines paradigm ones "
    "llm llms mllm mllms vlm vlms lvlm lvlms lmm lmms lrm lrms lm lms sota sotas state-of-the-art performer "
    "performers annotators physicians"
)
FILLERS = word_set(
    "a an the its their this these those such also even still further both all other only just already often "
    "significant substantial notable remarkable impressive consistent considerable strong new competitive "
    "absolute relative average mean overall maximum minimal negligible marginal additional large dramatic "
    "comparable similar approximately approximate about around nearly roughly almost up least much far well very some "
    "several various multiple diverse existing prior previous current recent standard vanilla conventional "
    "traditional original strongest best most same respective corresponding popular powerful any each "
    "mere striking exceptional excellent outstanding promising modest clear high low"
)
LINKS = word_set(
    "of in on at by to from with without for over under across among against between within than versus vs vs. "
    "compared comparing and or but while whereas yet when where which that as like including e.g. i.e. e.g i.e "
    "namely via through into upon above below beyond behind despite after before during per not no none never "
    "we our it they them authors respectively thereby if because since although though unlike alongside "
    "throughout out then so whilst how whether who whose given towards toward"
)
SELF_REFERENCES = word_set("we our ours authors proposed")

# Short forms that name a field, a kind of model or a resource, and so no baseline.
COMMON_ABBREVIATIONS = word_set(
    "ai ml rl nlp cv qa vqa gpu cpu tpu api kv ood id iid 1d 2d 3d 4d gui llm mllm vlm lvlm lmm lrm lm slm vla "
    "dnn nn gnn snn moe peft fl marl pde ode t2i t2v i2v rgb sota ssl asr tts ocr sql dllm mdm ar dp kg gt tta "
    "ptq cl il mas dl ir stem i ii iii iv english chinese python nvidia gaussian bayesian euclidean pareto "
    "transformers soa kv-cache cuda mtl"
)
# Methods that everyone knows by a name in lower case.
PLAIN_METHODS = (
    "chain-of-thought",
    "self-consistency",
    "majority voting",
    "best-of-n",
    "beam search",
    "greedy decoding",
    "speculative decoding",
    "autoregressive decoding",
    "auto-regressive decoding",
    "full fine-tuning",
    "full finetuning",
    "full-parameter fine-tuning",
    "supervised fine-tuning",
    "in-context learning",
    "behavior cloning",
    "behavioral cloning",
    "full attention",
    "softmax attention",
    "classifier-free guidance",
    "flow matching",
    "backpropagation",
    "gradient descent",
    "knowledge distillation",
    "adversarial training",
    "random sampling",
    "random search",
    "grid search",
    "greedy search",
    "random selection",
    "autoregressive generation",
    "bayesian optimization",
    "linear attention",
    "continual pretraining",
    "rejection sampling",
    "label smoothing",
    "temperature scaling",
    "linear probing",
    "prompt tuning",
    "exhaustive search",
    "normalizing flows",
    "predictive coding",
    "imitation learning",
    "magnitude pruning",
    "weight averaging",
    "uniform sampling",
    "importance sampling",
    "standard decoding",
    "vanilla decoding",
)
# Listed as methods, but in a sentence these words are a kind of thing.
PLAIN_FAMILIES = frozenset(("fine-tuning", "reinforcement learning", "self-attention", "instruction tuning"))
# What may follow a model's name as part of it: Gemini 2.5 Pro, GPT-4o mini.
NAME_SUFFIXES = word_set("mini nano pro flash turbo large small tiny")
# Words that make another method of a known one: online DPO is not DPO.
VARIANTS = word_set("iterative online offline group full-parameter parallel")

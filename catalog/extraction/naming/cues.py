"""Classes of words that say what a nearby name is. They let the model carry what it learnt of one word to the rest."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _verbs(stems: str) -> frozenset[str]:
    forms = set()
    for verb in stems.split():
        root = verb.removesuffix("e")
        forms |= {verb, f"{verb}s", f"{root}es", f"{root}ed", f"{root}ing"}
    return frozenset(forms)


def _nouns(singulars: str) -> frozenset[str]:
    return frozenset(noun + ending for noun in singulars.split() for ending in ("", "s", "es"))


# Lower-case words that can stand inside a capitalised name: "Mixture of Contexts".
CONNECTORS = _set("of for with and in on to via from the as by through a an & de")
FUNCTION_WORDS = CONNECTORS | _set(
    """we our this these that those it its they their which who whose where when while at or but not no is are was were
    be been has have had can could may will would do does than then such both each all any also however here thus
    using into over under across between without within if so how what why whether i's some many most more several
    although despite unlike given since after before among beyond moreover furthermore finally first second third
    specifically additionally existing recent current extensive experiments"""
)
# Words that follow a name without being part of it: "the KITTI Benchmark".
GENERIC_HEADS = _nouns("benchmark dataset corpus suite framework model algorithm method task environment challenge")
# Pieces of coined names, as in "ChartBench" and "Web-QA".
BENCHMARK_PIECES = _set("bench benchmark benchq dataset testset corpus gym arena suite")
DATA_PIECES = _set("eval qa vqa data set test hard easy k db mark env world instruct")
# Models are evaluated "on" as benchmarks are, and each new release has a name that no count has seen.
MODEL_FAMILIES = _set(
    """gpt chatgpt llama qwen qwq gemma gemini claude mistral mixtral deepseek phi olmo pythia vicuna llava internvl
    kimi glm grok llada dream flux sd sdxl stable stablediffusion pixart wan hunyuan hunyuanvideo cogvideox sora veo
    kling vit dit sit resnet swin bert roberta t clip siglip dino dinov mamba openai nvidia"""
)

_CLASSES = {
    "WE": _set("we paper work authors study article i"),
    "OUR": _set("our"),
    "PROPOSE": _verbs("propose introduce present"),
    "BUILD": _verbs("develop design devise construct create curate release collect contribute establish build")
    | _verbs("formulate derive instantiate compile assemble unveil open-source")
    | {"built"},
    "CALL": _verbs("call name term dub coin denote title") | _set("dubbed namely referred refer abbreviated"),
    "TEST": _verbs("evaluate test validate experiment assess verify conduct")
    | _nouns("result evaluation performance accuracy score"),
    "BEAT": _verbs("outperform surpass exceed beat compare match rival") | _set("than versus vs against baselines"),
    "GAIN": _verbs("achieve improve attain yield reach obtain deliver boost reduce enable"),
    "USE": _verbs("use leverage employ utilize adopt apply integrate combine incorporate extend"),
    "SHOW": _verbs("show demonstrate reveal indicate confirm find"),
    "LIKE": _set("including like such e.g. spanning covering"),
    "ALSO": _set("further furthermore also additionally moreover finally second third then"),
    "NEW": _set("novel new first"),
    "DATA": _nouns("benchmark dataset data-set corpus corpora suite testbed leaderboard database collection")
    | _nouns("environment arena split subset resource bench"),
    "TASK": _nouns("task challenge set data domain game problem simulator competition track"),
    "METHOD": _nouns(
        """method framework model approach algorithm architecture system paradigm technique pipeline network
        strategy strategies scheme optimizer agent solver estimator transformer llm mllm vlm attack defense tool
        variant family policy sampler tokenizer generator recipe procedure formulation solution"""
    ),
    "PART": _nouns("module component mechanism loss layer block stage objective encoder decoder head step phase"),
    "METRIC": _nouns("metric measure index rate"),
    "HOLD": _verbs("comprise consist contain feature include"),
    "A": _set("a an"),
    "AND": _set("and or &"),
}
CLASS_OF = {word: name for name, words in _CLASSES.items() for word in words}
NOUN_CLASSES = _set("DATA TASK METHOD PART METRIC")
VERB_CLASSES = _set("PROPOSE BUILD CALL TEST BEAT GAIN USE SHOW HOLD")

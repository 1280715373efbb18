"""Words that play the same part in an abstract, so that what is learnt about one holds for the others."""

_VERBS = {
    "PROPOSE": "propose introduce present develop devise contribute offer unveil pioneer advocate describe put",
    "BUILD": "build built construct curate create collect compile assemble design craft release",
    "STUDY": "study investigate explore examine revisit consider analyze analyse focus initiate rethink scrutinize",
    "ADDRESS": "address tackle overcome bridge fill mitigate alleviate resolve solve close remedy circumvent",
    "SHOW": "show shown demonstrate reveal indicate confirm validate verify illustrate showcase corroborate",
    "FIND": "find found observe discover uncover identify notice",
    "SUGGEST": "suggest highlight underscore emphasize position imply motivate advance",
    "PROVE": "prove proven derive establish characterize characterise guarantee bound converge",
    "EVALUATE": "evaluate test assess conduct compare apply perform measure",
    "BEAT": "outperform surpass exceed beat rival excel",
    "REACH": "achieve attain reach obtain yield deliver exhibit match",
    "IMPROVE": "improve boost enhance increase reduce accelerate raise cut gain lower",
    "USE": "use employ leverage utilize utilise adopt exploit incorporate integrate combine harness",
    "CONSIST": "consist comprise contain include cover span feature compose",
    "ENABLE": "enable allow ensure facilitate encourage permit help",
    "OPERATE": "encode compute extract select generate learn train predict decompose optimize construct estimate "
    "formulate convert map assign update treat aggregate sample represent transform guide capture",
    "STRUGGLE": "struggle suffer fail lack hinder overlook neglect ignore limit remain rely require pose",
    "HOPE": "hope believe envision anticipate expect pave inspire foster discuss conclude",
}
_OTHERS = {
    "EXPERIMENT": "experiment experiments experimental experimentally empirical empirically evaluation evaluations "
    "ablation ablations simulation simulations numerical numerically experimentation",
    "RESULT": "result results finding findings analyses insights observations",
    "THEORY": "theory theoretical theoretically theorem theorems provably provable proof proofs formally "
    "mathematically analytically analytical rigorous rigorously",
    "RATE": "regret convergence minimax asymptotic asymptotically tight polynomial logarithmic sublinear np-hard "
    "complexity closed-form near-optimal optimality identifiability unbiased assumptions sufficient",
    "ARTIFACT": "method methods approach approaches framework frameworks algorithm algorithms model system "
    "technique techniques paradigm architecture pipeline methodology solution",
    "PART": "module modules mechanism component components strategy loss scheme stage stages objective encoder "
    "decoder head block branch term step",
    "DATA": "benchmark benchmarks dataset datasets corpus suite testbed",
    "NEW": "novel new unified simple principled lightweight",
    "NAMED": "called named dubbed termed coined namely",
    "PRIOR": "existing prior previous current conventional traditional recent recently",
    "BEST": "state-of-the-art sota superior competitive comparable baselines baseline superiority best",
    "BETTER": "better higher faster fewer stronger worse improvement improvements speedup speedups reduction",
    "MUCH": "significantly substantially consistently significant substantial markedly considerably dramatically",
    "WORKS": "effectiveness efficacy effective",
    "WIDE": "extensive comprehensive thorough systematic",
    "USUALLY": "often typically usually commonly widely largely increasingly generally",
    "PROBLEM": "challenge challenges challenging problem limitation limitations gap issue issues difficult "
    "unclear underexplored unexplored bottleneck",
    "BUT": "however yet but despite although unfortunately nevertheless",
    "ALSO": "also further furthermore moreover additionally addition besides",
    "THEN": "then next subsequently second finally third lastly",
    "DETAIL": "specifically concretely particular particularly",
    "NOTABLY": "notably surprisingly interestingly remarkably importantly crucially strikingly",
    "OVERALL": "overall together collectively ultimately altogether",
    "OUTLOOK": "future potential promising avenue avenues direction directions implications foundation toward "
    "towards community opens opening importance",
    "AVAILABLE": "available code codes publicly github open-source open-sourced website page",
}


def _inflections(verb: str) -> set[str]:
    """More forms than exist: the wrong ones match nothing."""
    stem = verb.removesuffix("e")
    forms = {verb + "s", verb + "es", stem + "ed", stem + "ing", verb + verb[-1] + "ed", verb + verb[-1] + "ing"}
    return forms | ({verb[:-1] + "ies", verb[:-1] + "ied"} if verb.endswith("y") else set())


def _cue_of_each_word() -> dict[str, str]:
    cues: dict[str, str] = {}
    for cue, words in _OTHERS.items():
        cues |= dict.fromkeys(words.split(), cue)
    for cue, verbs in _VERBS.items():
        for verb in verbs.split():
            cues.setdefault(verb, cue)
            for form in _inflections(verb):
                ending = "ING" if form.endswith("ing") else "ED" if form.endswith("ed") else "S"
                cues.setdefault(form, cue + ending)
    return cues


CUES = _cue_of_each_word()
_BASE_FORMS = {form: verb for verbs in _VERBS.values() for verb in verbs.split() for form in _inflections(verb)}


def base_form(word: str) -> str:
    return _BASE_FORMS.get(word, word)

"""The words that say whose a system is, and how it derives from another."""

import re

from catalog.extraction.tables.patterns import any_word

NO_SYSTEM = re.compile(
    r"(?i:(?:rel|abs|avg|perf)\w*\.? |% ?)?(?:[∆Δ△](?! [A-Z]).*|(?:[Dd]elta|[Dd]iff(?:erence)?|[Gg]ains?|[Ii]mp(?:r"
    r"|rov)?|[Ii]mprove(?:ments?)?|[Pp]-value|[Ss]td|[Ss]tandard deviation|[Pp]aram(?:eter)?s?(?: [Nn]um\w*)?)"
    r"(?:\W*|\.? (?:\(|over|vs).*))|(?i:#|num\b|number of|no\. of).*"
)
NAMELY = re.compile(r"\b(?:namely|including|i\.e\.)")
OURS = any_word(
    r"ours?(?! ?(?:re-?)?(?:impl|prod|run|repl|eval|baseline))|proposed|this (?:work|paper|study)|prop(?=[.-])"
)
OUR_SYSTEM = any_word(r"our (?:model|method|approach|system)s?")
REPRODUCED = any_word(r"re-?impl\w*|reprod\w*|our (?:impl\w*|runs?|repl\w*)|replicat\w+")
ONLY_OURS = re.compile(
    r"(?:(?:our|the) )?proposed(?: (?:model|method|approach|system|framework|algorithm))?|ours|this (?:work|paper"
    r"|study)|our(?: (?:model|method|approach|system|framework|algorithm|work|results?)s?)?",
    re.IGNORECASE,
)
WHOLE_METHOD = re.compile(
    r"(?:the )?(?:full|complete|final|whole|default|all)(?: (?:model|method|system))?", re.IGNORECASE
)
OTHERS = any_word(
    r"baselines?|previous\w*|prior|published|existing|other|leaderboard|state[- ]of[- ]the[- ]art|sota|related"
    r"|competing"
)
BASELINE = any_word(
    r"baselines?|humans?|random|rand|majority|chance|oracle|upper[- ]bound|vanilla|sota|state[- ]of[- ]the[- ]art"
    r"|previous|prior|best (?:published|reported)|ground[- ]truth|gt"
)
REMOVAL = re.compile(r"^(?:[-−–—] ?(?=[^\W\d])|no[ -]|remov|minus )|(?<![^\W_])(?:w/o|wo/|w\.o\.|without)", re.I)
ADDITION = re.compile(r"\+ ?\w| w/ | with ")
REMOVED_TITLE = any_word(r"ablated|removed|excluded")
GROUP_OF_SYSTEMS = any_word(r"ablations?|methods|models|systems|baselines|variants|results|approaches|analysis|study")
SEVERAL_SYSTEMS = re.compile(r"\b(?:baselines|methods|models|systems|approaches|variants)$", re.IGNORECASE)
BOUND = any_word(r"humans?|oracle|upper[- ]?bound|ground[- ]truth|gt")
SUBJECT_OF_CAPTION = re.compile(
    r"(?:^|\b(?:of|for) )(?:the )?((?:our |proposed )*\S+) (?:\w+ )?(?:with|under|using|by|across) "
    r"(?:different|various|varying|other)\b"
)
# After a name.
IS_DATA = re.compile(
    r"\)?(?: ?[,:]| is) (?:an?|the first)(?: (?!(?:for|of|on|that|to|with|and|in)\b)[\w-]{1,25},?){0,5} "
    r"(?:benchmark|data ?set|corpus)\b",
    re.IGNORECASE,
)
PROPOSES = re.compile(
    r"\b(?:[Ww]e|paper|work) (?:\w+ )?"
    r"(?:propos|introduc|present|develop|design|describ|devis|extend|adapt|appl[yi])\w* "
    r"(?!(?:[\w,-]+ ){0,6}(?:[Bb]enchmark|data ?set|corpus|study|analysis|survey|evaluation))"
    r"|\b[Ww]e (?:provide|offer|give) an? (?:\w+ )?(?:model|method|approach|algorithm)"
    r"|\b[Oo]ur (?:\w+ )?(?:model|method|approach|system)|\bproposed (?:\w+ )?(?:model|method|approach|algorithm)"
    r"|\b[Oo]ur (?:[\w-]+ ){1,3}(?:achiev|outperform|obtain|reach|gets|surpass)"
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

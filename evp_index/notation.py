"""The closed lists that the `labels` and `grammar` columns draw on."""

NUMBER_LABELS = frozenset(["countable", "uncountable", "plural"])
REGISTERS = frozenset(
    "formal informal literary technical old-fashioned disapproving offensive".split()
)
TOPICS = frozenset(
    "animals arts body business clothes communication crime education emotions environment "
    "family food health home law media money nature personality politics religion science "
    "shopping sport technology time travel war weather work".split()
)
LABELS = NUMBER_LABELS | REGISTERS | TOPICS | {"British", "American", "ungradable", "linker"}

PREPOSITIONS = frozenset(
    "about above across after against ahead along alongside among apart around as aside at away "
    "back before behind below beneath beside between beyond by down during for forward from if in "
    "inside into like near of off on onto out outside over past round since than though through "
    "to together towards under until up upon via with within without".split()
)
GRAMMAR_WORDS = PREPOSITIONS | frozenset(
    "~ sth sb sb's oneself do doing done that wh adj adv noun verb be it a the not and or".split()
)

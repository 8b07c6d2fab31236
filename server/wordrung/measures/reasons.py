"""Each feature in plain words: when it is high, when it is low, and what a writer could try."""

REASONS = {
    "length": (
        "The text is long enough to develop its ideas",
        "The text is short",
        "Add a reason or an example to each point.",
    ),
    "variety": (
        "Words are seldom repeated",
        "The same words come back often",
        "Look for another way to say the words that you repeat.",
    ),
    "rarity": (
        "Many words are less common ones",
        "Most words are very common",
        "Swap a few general words for exact ones.",
    ),
    "from_b1": (
        "Many different words are B1 or above",
        "Few words are B1 or above",
        "Learn five new words on this topic and use them.",
    ),
    "from_c1": ("There are several C1 and C2 words", "There are few C1 or C2 words", ""),
    "phrases": (
        "Set phrases and phrasal verbs are used",
        "There are few set phrases",
        "Learn phrases whole, and try one or two.",
    ),
    "hard_grammar": (
        "Linking words and other small words are varied",
        "Linking words are basic",
        "Try links such as “although” and “unless”.",
    ),
    "inflected": (
        "Verbs come in several forms",
        "Verbs are mostly in their plain form",
        "Try telling of something that has happened.",
    ),
    "adverb": ("There are many adverbs", "There are few adverbs", ""),
    "sentence_length": (
        "Sentences are long",
        "Sentences are short",
        "Join some short sentences with “which”, “while” or “although”.",
    ),
    "run_ons": (
        "Some sentences are very long",
        "No sentence runs on too long",
        "Cut your longest sentences in two.",
    ),
    "misspellings": (
        "Several words are misspelt",
        "Few words are misspelt",
        "Correct the marked words, and note the ones that come back.",
    ),
    "mechanics": (
        "Some capitals and spaces are out of place",
        "Capitals and spaces are in place",
        "Start each sentence with a capital, and put no space before a comma.",
    ),
    "odd_pairs": (
        "Some words stand in unusual pairs",
        "Few words stand in unusual pairs",
        "Check word endings, and the small words between the big ones.",
    ),
    "from_a2": ("Many different words are above A1", "Most words are A1", ""),
    "pronoun": (
        "There are many pronouns to keep track of",
        "There are few pronouns to keep track of",
        "",
    ),
    "modal": (
        "There are many verbs like “would” and “might”",
        "There are few verbs like “would” and “might”",
        "",
    ),
}

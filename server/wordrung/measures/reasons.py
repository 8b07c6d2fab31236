"""Each feature in plain words: when it is high, when it is low, and what a writer could try."""

REASONS = {
    "length": (
        "The ideas are given room",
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
    "word_length": (
        "Many words are long",
        "Most words are short",
        "Swap a few general words for exact ones.",
    ),
    "from_b1": (
        "Many different words are B1 or above",
        "Few words are B1 or above",
        "Learn five new words on this topic and use them.",
    ),
    "from_b2": (
        "Many different words are B2 or above",
        "Few words are B2 or above",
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
    "abstract": ("There are many abstract nouns", "There are few abstract nouns", ""),
    "plain_links": (
        "“And”, “but”, “so” and “because” do most of the linking",
        "Links go beyond “and”, “but” and “because”",
        "Try links such as “although” and “as a result”.",
    ),
    "preposition": (
        "Prepositions add detail",
        "There are few prepositions",
        "Say where, when and how things happen.",
    ),
    "adverb": ("There are many adverbs", "There are few adverbs", ""),
    "sentence_length": (
        "Sentences are long",
        "Sentences are short",
        "Join some short sentences with “which”, “while” or “although”.",
    ),
    "run_ons": (
        "Some sentences run on for a very long time",
        "Sentences end where they should",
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
}

"""Putting a replacement into a sentence as correct English, or declining to."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from evp_index.index import Index
from evp_index.inflection import Form
from evp_index.notation import PREPOSITIONS
from evp_index.sense import Sense
from wordrung.advice.forms import forms_of, head_place, inflected
from wordrung.advice.frames import complements, new_preposition, other_complement, verb_complement
from wordrung.advice.surroundings import (
    INTENSIFIERS,
    OBJECT_PRONOUNS,
    SUBJECT_PRONOUNS,
    Surroundings,
)
from wordrung.pipeline.results import Word

Changes = dict[int, str]
"""New text by token; empty deletes."""

_GRADERS = INTENSIFIERS | frozenset("more most less least so too as how fairly quite bit".split())
_NEED_A_COUNT = frozenset(["a", "an", "one", "each", "every", "another"])
_NEED_A_MASS = frozenset(["much", "little", "less", "some", "enough", "more", "any", "of"])
_LEAD_INTO_A_PHRASE = frozenset(["all", "way", "far", "in", "from"])
_PARTICLES = frozenset(["up", "out", "off", "down", "back", "away"])
_PASSIVE = frozenset(["be", "get", "become"])


@dataclass
class Slot:
    """The place of a word or phrase in its sentence."""

    around: Surroundings
    word: Word
    sense: Sense
    places: tuple[int, ...]
    index: Index
    variety: str

    def fill(self, new: Sense) -> Changes | None:
        fillers: dict[str, Callable[[Sense], Changes | None]] = {
            "verb": self._verb,
            "noun": self._noun,
            "adjective": self._adjective,
            "adverb": self._adverb,
        }
        if any(
            word in ("your", "yourself", "someone", "something") for word in new.headword.split()
        ):
            return None
        if self._is_split and self.sense.pos != "verb":
            return None
        if self._clashes(new):
            return None
        return fillers.get(self.sense.pos, self._other)(new)

    def _clashes(self, new: Sense) -> bool:
        """*result in in*, *all worldwide*, *don't must*, *very the best*, *so extremely*."""
        around, first = self.around, self.places[0]
        before, words = around.norm(first - 1), new.headword.split()
        if words[-1] == around.norm(self._after) or words[0] == before:
            return True
        if "modal" in (self.sense.pos, new.pos) or words[0] == "would":
            opener = around.before_adverbs(first)
            return before in ("not", "to") or around.pos(opener) in ("modal", "auxiliary")
        if new.pos != "adverb":
            return False
        only_grades = new.grammar and {"~ adj", "~ adv"}.issuperset(new.grammar)
        if only_grades and around.pos(self._after) not in ("adjective", "adverb"):
            return True
        goes_on = around.norm(self._after) == "of"
        return self.sense.is_phrase and (before in _LEAD_INTO_A_PHRASE or goes_on)

    @property
    def _after(self) -> int:
        return self.places[-1] + 1

    @property
    def _is_split(self) -> bool:
        return self._after - self.places[0] > len(self.places)

    def _replacing(self, text: str | None) -> Changes | None:
        return None if text is None else dict.fromkeys(self.places, "") | {self.places[0]: text}

    def _inflected(self, new: Sense, form: Form) -> str | None:
        return inflected(new, form, self.variety, self.index)

    @cached_property
    def _forms(self) -> set[Form]:
        """Every form that the written word could be."""
        written = self.around.norm(self.places[min(head_place(self.sense), len(self.places) - 1)])
        found = forms_of(self.sense, written, self.index)
        return set(found or (() if self.sense.is_phrase else [self.word.form]))

    @cached_property
    def _verb_forms(self) -> tuple[set[Form], bool]:
        """The forms that the verb can be in this sentence, and whether it is passive."""
        around, forms = self.around, self._forms
        before = around.before_adverbs(self.places[0])
        if Form.PARTICIPLE in forms:
            if around.headword(before) in _PASSIVE or around.norm(self._after) == "by":
                return {Form.PARTICIPLE}, True
            if around.headword(before) == "have":
                return {Form.PARTICIPLE}, False
        if Form.BASE in forms and (
            around.norm(before) == "to" or around.pos(before) in ("modal", "auxiliary")
        ):
            return {Form.BASE}, False
        if around.norm(before) in SUBJECT_PRONOUNS | {"you", "who"}:
            return forms - {Form.PARTICIPLE}, False
        return forms, forms == {Form.PARTICIPLE}

    @cached_property
    def _complement(self) -> str:
        if self.sense.pos != "verb":
            return other_complement(self.around, self._after, self.sense)
        has_object = self._verb_forms[1] or self._is_split
        return verb_complement(self.around, self._after, self.sense, has_object=has_object)

    def _with_complement(self, new: Sense, text: str | None) -> Changes | None:
        last = self.sense.headword.split()[-1]
        if text and self.sense.is_phrase and not new.is_phrase and self._leads_in(last):
            if last in complements(new.grammar):  # *look for* and *search for*
                is_same = self.sense.headword == f"{new.headword} {last}"
                return None if is_same else self._replacing(f"{text} {last}")
            if new.pos != "verb":
                return None
        changes = self._replacing(text)
        if changes is None or self._complement in complements(new.grammar):
            return changes
        if not self._complement:
            return changes if new.pos != "verb" else None
        preposition = new_preposition(self._complement, self.sense, new)
        return None if preposition is None else changes | {self._after: preposition}

    def _leads_in(self, last: str) -> bool:
        """Whether the phrase's last word is a preposition, and not a particle that can move."""
        return (
            last in PREPOSITIONS
            and not self._is_separable(self.sense)
            and (self.sense.pos != "verb" or self._complement == "obj")
        )

    def _verb(self, new: Sense) -> Changes | None:
        texts = {self._inflected(new, form) for form in self._verb_forms[0]}
        if len(texts) != 1 or (self._is_split and not self._is_separable(self.sense)):
            return None
        beyond = self.around.noun_phrase_end(self._after)
        if self._is_split and beyond > self._after:
            return None  # two objects: *ask him for help*
        if self.around.norm(beyond) in _PARTICLES or (
            self.sense.headword == "get" and self.around.norm(self._after).endswith(("ed", "ght"))
        ):
            return None  # it is only part of the verb: *get my grades up*, *get taught*
        if self._complement == "obj" and "obj" not in complements(self.sense.grammar):
            return None  # it needs more than an object, and the rest was not found
        if new.is_phrase and self._verb_forms[1] and not self._is_separable(new):
            return None
        changes = self._with_complement(new, texts.pop())
        if changes is None or not new.is_phrase or self._verb_forms[1]:
            return changes
        if self._complement.startswith("obj ") and not self._is_separable(new):
            return None
        following = self.places[0] + 1 if self._is_split else self._after
        is_pronoun = self.around.norm(following) in OBJECT_PRONOUNS
        if (
            is_pronoun
            and self._is_separable(new)
            and self.around.noun_phrase_end(following) == following + 1
        ):
            verb, _, particle = changes[self.places[0]].partition(" ")
            pronoun = self.around.line.scored.tokens[following].text
            return changes | {self.places[0]: verb, following: f"{pronoun} {particle}"}
        return changes

    @staticmethod
    def _is_separable(sense: Sense) -> bool:
        return any(form.split()[1:2] in (["{sth}"], ["{sb}"]) for form in sense.forms)

    def _noun(self, new: Sense) -> Changes | None:
        around, labels = self.around, new.labels
        if (
            len(self._forms) != 1
            or around.pos(self._after) == "noun"
            or around.pos(self.places[0] - 1) == "name"
        ):
            return None
        if Form.PLURAL in self._forms or "plural" in self.sense.labels:
            form = Form.BASE if "plural" in labels else Form.PLURAL
            fits = "plural" in labels or "countable" in labels
        else:
            start = around.noun_phrase_start(self.places[0])
            opener = around.norm(start)
            is_bare = around.pos(start) in ("noun", "adjective", "name") or opener in _NEED_A_MASS
            usable = (
                {"countable"}
                if opener in _NEED_A_COUNT
                else {"uncountable"}
                if is_bare
                else set(self.sense.labels) - {"plural"}
            )
            form, fits = Form.BASE, bool(usable & {"countable", "uncountable"} & set(labels))
        return self._with_complement(new, self._inflected(new, form)) if fits else None

    def _adjective(self, new: Sense) -> Changes | None:
        is_before_noun = self.around.noun_phrase_end(self._after) > self._after and (
            self.around.pos(self._after) in ("noun", "adjective", "name")
        )
        if is_before_noun and (new.is_phrase or (new.grammar and "~ noun" not in new.grammar)):
            return None
        if not is_before_noun and new.grammar == ("~ noun",):
            return None
        needs_more = not is_before_noun and new.grammar and "" not in complements(new.grammar)
        return None if needs_more and not self._complement else self._graded(new)

    def _adverb(self, new: Sense) -> Changes | None:
        before, after = self.around.norm(self.places[0] - 1), self.around.pos(self._after)
        if "linker" in self.sense.labels:
            return self._other(new)
        if after == "adjective" and "~ adj" in self.sense.grammar and "~ adj" not in new.grammar:
            return None
        if before == "not" and after in ("adjective", "adverb"):
            return None
        is_at_an_edge = after == "sign" or (self.sense.is_phrase and after != "verb")
        return self._graded(new) if is_at_an_edge or not new.is_phrase else None

    def _graded(self, new: Sense) -> Changes | None:
        before = self.places[0] - 1
        is_ungradable = "ungradable" in new.labels or new.is_phrase
        if self._forms and Form.BASE not in self._forms:
            form = min(self._forms)
            plain = self._inflected(new, Form.BASE)
            own = self._inflected(new, form)
            is_usual = own is not None and self.index.written(own).zipf > 2.5
            longer = f"{'more' if form is Form.COMPARATIVE else 'most'} {plain}"
            if is_ungradable or self.around.norm(before) in _GRADERS:
                return None
            is_attested = is_usual or self.index.pair_count(*longer.split()[:2])
            return self._with_complement(new, own if is_usual else longer) if is_attested else None
        if self.around.norm(before) in ("more", "most") and self._inflected(new, Form.COMPARATIVE):
            return None
        changes = self._with_complement(new, self._inflected(new, Form.BASE))
        if changes is None or not is_ungradable or self.around.norm(before) not in _GRADERS:
            return changes
        is_plain = self.around.norm(before - 1) not in _GRADERS | {"not"}
        can_absorb = self.around.norm(before) in INTENSIFIERS and is_plain and not new.is_phrase
        return changes | {before: ""} if can_absorb else None

    def _other(self, new: Sense) -> Changes | None:
        """Linkers and other set expressions: the same frames, and a comma where one is usual."""
        changes = self._replacing(self._inflected(new, Form.BASE))
        if changes is None or not complements(self.sense.grammar) <= complements(new.grammar) | {
            ""
        }:
            return None
        if self.sense.pos == "adverb" and self.around.pos(self._after) != "sign":
            if self.places[0] > 0:
                return None if new.is_phrase else changes
            changes[self.places[0]] += ","
        return changes

"""The six levels of the Common European Framework of Reference."""

from enum import IntEnum


class Level(IntEnum):
    A1 = 1
    A2 = 2
    B1 = 3
    B2 = 4
    C1 = 5
    C2 = 6

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    @classmethod
    def parse(cls, text: str) -> "Level":
        try:
            return cls[text.strip().upper()]
        except KeyError:
            raise ValueError(f"{text!r} is not a level: use A1, A2, B1, B2, C1 or C2") from None

    @classmethod
    def nearest(cls, score: float) -> "Level":
        return cls(min(max(int(score + 0.5), cls.A1), cls.C2))

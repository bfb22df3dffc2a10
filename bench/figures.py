"""A measured figure, beside its baseline and target."""

from dataclasses import dataclass

_ROW = "{:<50} {:>14}  {:<9} {:<6}  {}"


@dataclass(frozen=True)
class Figure:
    """`beside` is the baseline or other context. If the `value` is None, it says what failed."""

    name: str
    value: float | None
    unit: str
    beside: str = ""
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        if self.value is None:
            return _ROW.format(self.name, "FAILED", "", "", self.beside)
        target, met = "", True
        if self.at_most is not None:
            target, met = f"<= {self.at_most:,g}", self.value <= self.at_most
        if self.at_least is not None:
            target, met = f">= {self.at_least:,g}", self.value >= self.at_least
        verdict = ("met" if met else "MISSED") if target else ""
        measured = f"{rounded(self.value)} {self.unit}"
        return _ROW.format(self.name, measured, target, verdict, self.beside).rstrip()


def heading(title: str) -> str:
    return _ROW.format(title, "measured", "target", "", "beside")


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"

"""An attribution in words and bars."""

from rich.cells import cell_len, set_cell_size

from assistant.display import bar, counted
from styleprofile import languages
from styleprofile.attribution import Attribution

_NOBODY = "somebody else"
_STEADY_FROM = 10  # sentences


def describe(found: Attribution) -> str:
    language = languages.name(found.lang)
    rows = [
        (s.profile, s.probability, "" if s.writes_language else f"  (has no lines in {language})")
        for s in found.suspects
    ]
    rows.append((_NOBODY, found.none, ""))
    width = max(cell_len(name) for name, _, _ in rows)
    basis = f"Judged from {counted(found.sentences, 'sentence')} in {language}."
    if found.sentences < _STEADY_FROM:
        basis += f" That is little to go by: give {_STEADY_FROM} or more."
    if found.profile:
        basis += "\nA stranger who writes alike can score as high: enrol each likely writer."
    return "\n".join(
        [
            f"Closest to {found.profile}." if found.profile else "None of these profiles.",
            "",
            *(
                f"  {set_cell_size(name, width)}  {bar(chance, 20)} {_percent(chance):>4}{remark}"
                for name, chance, remark in rows
            ),
            "",
            basis,
            "This is a likeness of style, and no proof of who wrote it.",
        ]
    )


def _percent(chance: float) -> str:
    return ">99%" if chance > 0.99 else "<1%" if chance < 0.01 else f"{chance:.0%}"

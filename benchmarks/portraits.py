"""Whether what `describe` says of a person's enrolment lines holds in their other documents."""

from collections import defaultdict

from benchmarks.common import parser, print_table, rows
from styleprofile.languages import BEST_TESTED
from styleprofile.stylometry.analysis import analyze_lines
from styleprofile.stylometry.portrait import PHRASES, describe
from styleprofile.stylometry.typical import typical


def main() -> None:
    voices = rows(parser(__doc__).parse_args().data, "trials/voices")
    voices = [voice for voice in voices if voice["lang"] in BEST_TESTED]
    held = defaultdict(list)
    for voice in voices:
        said = describe(voice["enrol"], voice["lang"])
        later = analyze_lines(voice["probes"], voice["lang"], parse=False).values
        for name, phrases in PHRASES.items():
            for is_high, phrase in enumerate(phrases):
                if phrase in said and name in later:
                    middle = typical(voice["lang"])[name].middle
                    held[phrase].append((later[name] > middle) == is_high)
    held["Any phrase"] = [outcome for outcomes in held.values() for outcome in outcomes]
    print_table(
        [f"Of {len(voices)} authors", "Said of", "Same side of the median elsewhere"],
        [[phrase, len(found), f"{sum(found) / len(found):.0%}"] for phrase, found in held.items()],
    )


if __name__ == "__main__":
    main()

"""What a few lines in the target language add to a profile made in another.

The first 15 of each cross-language trial's probes are there to learn from. Every profile is
measured on the remaining probes, against the other authors' lines.
"""

import numpy as np

import styleprofile
from benchmarks import common
from styleprofile import Line
from styleprofile.embedders.local import local_embedder
from styleprofile.training.style.validation import auc

LEARNT = (0, 5, 15)

_TOKENS_OF_A_TRIAL = 20_000


def main() -> None:
    data = common.parser(__doc__).parse_args().data
    local_embedder().remembered_tokens = _TOKENS_OF_A_TRIAL
    trials = [t for t in common.rows(data, "trials/cross") if len(t["probes"]) > max(LEARNT)]
    areas = np.zeros((len(LEARNT), len(trials)))
    for column, trial in enumerate(trials):
        lang, unseen = trial["lang"], trial["probes"][max(LEARNT) :]
        own = np.arange(len(unseen) + len(trial["others"])) < len(unseen)
        for row, count in enumerate(LEARNT):
            learnt = [Line(text=text, lang=lang) for text in trial["probes"][:count]]
            profile = styleprofile.enroll([*trial["enrol"], *learnt], trial["enrol_lang"])
            scores = styleprofile.score(profile, unseen + trial["others"], lang)
            areas[row, column] = auc(np.array([score.match for score in scores]), own)

    def shown(values: np.ndarray) -> str:
        authors = [trial["author"] for trial in trials]
        return common.shown(common.interval(values, authors))

    common.print_table(
        ["Lines in the target language", "AUC", "Gain"],
        ([count, shown(a), shown(a - areas[0])] for count, a in zip(LEARNT, areas, strict=True)),
    )


if __name__ == "__main__":
    main()

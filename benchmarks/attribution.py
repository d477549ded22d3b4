"""`attribute` with four stored profiles, on authors that nothing was fitted to.

The strangers write in the same source and language as the profiles, which is the hard case.
"""

import random
from collections import defaultdict

import numpy as np

from benchmarks.common import parser, print_table, rows
from styleprofile import attribution
from styleprofile.languages import BEST_TESTED
from styleprofile.training.stylometry.attribution import LENGTHS, cases

_PEERS = 5
_SURE = 0.9


def main() -> None:
    groups = defaultdict(list)
    for voice in rows(parser(__doc__).parse_args().data, "trials/voices"):
        if voice["lang"] in BEST_TESTED:
            groups[voice["source"], voice["lang"]].append(voice)
    outcomes = defaultdict(list)
    for (_, lang), voices in groups.items():
        if len(voices) >= _PEERS:
            peers = random.Random(0).sample(voices, _PEERS)
            texts = [voice["probes"][: max(LENGTHS)] for voice in peers]
            for matches, truth in cases([voice["enrol"] for voice in peers], texts, lang):
                chances = attribution.probabilities(attribution.calibration().log_odds(matches))
                is_right = chances[truth] == chances.max()
                outcomes[matches.shape[1]].append((truth == 0, is_right, chances.max()))
    table = []
    for length, found in sorted(outcomes.items()):
        known, right, stated = map(np.array, zip(*found, strict=True))
        shares = (right[known].mean(), right[~known].mean(), stated.mean(), right.mean())
        sure = right[stated >= _SURE]
        table.append(
            [length, len(found), *(f"{s:.0%}" for s in shares), f"{sure.sum()}/{len(sure)}"]
        )
    header = ["Author named", "Stranger refused", "Mean stated", "Right", "Right when 90% sure"]
    print_table(["Lines", "Cases", *header], table)


if __name__ == "__main__":
    main()

"""Fits the meaning score and the gate, on sound translations and spoilt versions of them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import regex
import torch
from torch.nn.functional import cross_entropy, softplus

from assistant.checks import meaning, spelling
from assistant.checks.comparison import compare
from assistant.checks.fault import Doubt
from assistant.checks.inspection import findings
from assistant.checks.meaning import Evidence
from assistant.checks.text import WORD, Text
from assistant.ranking.fitting.corpus import Pair
from assistant.ranking.fitting.mistakes import Spoiler

_HIDDEN = 16
_GROUPS_A_STEP = 128
_MISTAKES_A_PAIR = 3
_LARGE_OMISSION = 0.25  # of the text
_FALSE_ALARMS = 0.006  # the share of sound translations that the gate may reject
# The gate's classes, in the order of `meaning.GAPS`, after 0 for sound.
_GAP_OF = {"omit_clause": 1, "add_sentence": 2, "unrelated": 3}


@dataclass(frozen=True)
class Example:
    evidence: Evidence
    gap: int | None  # None for a mistake that is too small for the gate


Group = Sequence[Example]  # a sound translation, then spoilt versions of it


def paragraphs(pairs: Sequence[Pair], count: int) -> Iterator[Pair]:
    """Long texts, strung together from short ones."""
    chance = random.Random(0)
    by_languages = defaultdict(list)
    for pair in pairs:
        if pair.source[-1] in ".!?。" and pair.text[-1] in ".!?。":
            by_languages[pair.source_lang, pair.lang].append(pair)
    pools = [pool for pool in by_languages.values() if len(pool) > 20]
    for _ in range(count):
        first, *_ = parts = chance.sample(chance.choice(pools), chance.randint(2, 7))
        source, text = " ".join(p.source for p in parts), " ".join(p.text for p in parts)
        yield Pair(first.source_lang, source, first.lang, text)


def texted(pair: Pair, chance: random.Random) -> Pair:
    """`pair` with its translation spelt as in a text message."""
    short = {full: word for word, full in spelling.SHORTHAND[pair.lang].items()}
    haste = chance.uniform(0.2, 0.9)

    def respelt(found: regex.Match[str]) -> str:
        word = found[0].lower().replace("'", "")
        if chance.random() > haste:
            return found[0]
        clipped = word[0] + regex.sub("[aeiou]", lambda v: v[0] * (chance.random() < 0.4), word[1:])
        return short.get(word) or (clipped if len(word) > 2 else word)

    return replace(pair, text=WORD.sub(respelt, pair.text))


def group(pair: Pair, spoiler: Spoiler | None) -> Group:
    spoilt = list(spoiler.spoil(pair, _MISTAKES_A_PAIR)) if spoiler else []
    texts = [Text(text, pair.lang) for text in (pair.text, *(text for _, text in spoilt))]
    gaps = [0, *(gap_class(mistake, text, pair) for mistake, text in spoilt)]
    return [
        Example(Evidence.of(both, (d for d in findings(both) if isinstance(d, Doubt))), gap)
        for both, gap in zip(compare(Text(pair.source, pair.source_lang), texts), gaps, strict=True)
    ]


def gap_class(mistake: str, text: str, pair: Pair) -> int | None:
    slight = mistake == "omit_clause" and len(text) > (1 - _LARGE_OMISSION) * len(pair.text)
    return None if slight else _GAP_OF.get(mistake)


class _Network(torch.nn.Module):
    """One hidden layer, on inputs that are standardised as in `sample`."""

    def __init__(self, sample: torch.Tensor, outputs: int) -> None:
        super().__init__()
        self.mean, self.spread = sample.mean(0), sample.std(0) + 1e-6
        self.hidden = torch.nn.Linear(sample.shape[1], _HIDDEN)
        self.output = torch.nn.Linear(_HIDDEN, outputs)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.output(self.hidden((inputs - self.mean) / self.spread).relu())

    def arrays(self) -> dict[str, np.ndarray]:
        hidden = self.hidden.weight.T / self.spread[:, None]
        tensors = {
            "hidden": hidden,
            "hidden_offsets": self.hidden.bias - self.mean @ hidden,
            "output": self.output.weight.T,
            "output_offsets": self.output.bias,
        }
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


class _Batch:
    def __init__(self, groups: Sequence[Group]) -> None:
        examples = [example for group in groups for example in group]
        evidence = [example.evidence for example in examples]
        self.sides = [_rows([e.source for e in evidence]), _rows([e.candidate for e in evidence])]
        self.flaws = torch.tensor([e.flaws() for e in evidence]).float()
        self.sizes = torch.tensor([e.size for e in evidence])
        self.chat = torch.tensor([e.chat for e in evidence])
        self.sound = torch.tensor([example.gap == 0 for example in examples])
        self.gross = torch.tensor([bool(example.gap) for example in examples])
        # For each example, the place of the sound one of its group.
        self.original = self.sound.nonzero()[:, 0][self.sound.cumsum(0) - 1]


def fit_score(groups: Sequence[Group]) -> dict[str, np.ndarray]:
    """The weights of `meaning.log_odds`: a sound text above its spoilt ones, and above even."""
    torch.manual_seed(0)
    mixed = random.Random(0).sample(list(groups), len(groups))
    batches = [
        _Batch(mixed[at : at + _GROUPS_A_STEP]) for at in range(0, len(mixed), _GROUPS_A_STEP)
    ]
    network = _Network(torch.cat([batch.sides[0][0] for batch in batches[:10]]), outputs=2)
    network.output.bias.data -= 2
    flaws = torch.zeros(batches[0].flaws.shape[1], requires_grad=True)
    shape = torch.tensor([5.0, 1.0, 0.4, 0.5, 0.5], requires_grad=True)

    def loss(step: int) -> torch.Tensor:
        batch = batches[step % len(batches)]
        cost = torch.zeros(len(batch.sizes))
        for side, (tokens, owners) in enumerate(batch.sides):
            cost = cost.index_add(0, owners, softplus(network(tokens)[:, side]))
        start, growth, dilution, allowance, scale = shape
        cost = cost * torch.exp(-allowance * batch.chat)
        odds = start + growth * batch.sizes.log() - cost / batch.sizes**dilution
        odds = odds - batch.flaws @ (3 * softplus(flaws))
        order = softplus(odds - odds[batch.original])[~batch.sound].mean()
        level = (
            softplus(-scale * odds[batch.sound]).mean() + softplus(scale * odds[batch.gross]).mean()
        )
        return order + 0.2 * level

    _minimise(loss, [*network.parameters(), flaws, shape], steps=12 * len(batches))
    extras = {"flaws": 3 * softplus(flaws), "shape": shape}
    return network.arrays() | {name: tensor.detach().numpy() for name, tensor in extras.items()}


def fit_gate(groups: Sequence[Group]) -> dict[str, np.ndarray]:
    """The weights of `meaning.gap`."""
    torch.manual_seed(0)
    examples = [example for group in groups for example in group if example.gap is not None]
    outlines = torch.tensor([example.evidence.outline() for example in examples]).float()
    gaps = torch.tensor([example.gap for example in examples])
    network = _Network(outlines, outputs=1 + len(meaning.GAPS))
    _minimise(lambda _: cross_entropy(network(outlines), gaps), list(network.parameters()), 300)
    against = meaning.against_sound(network(outlines[gaps == 0]).detach().numpy())
    return network.arrays() | {"threshold": np.quantile(against, 1 - _FALSE_ALARMS)}


def _rows(tables: Sequence[np.ndarray]) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows of all tables, and the table that each came from."""
    owners = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    return torch.tensor(np.concatenate(tables)).float(), torch.tensor(owners)


def _minimise(loss: Callable[[int], torch.Tensor], tensors: list[torch.Tensor], steps: int) -> None:
    optimiser = torch.optim.AdamW(tensors, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.03, total_steps=steps)
    for step in range(steps):
        optimiser.zero_grad()
        loss(step).backward()
        optimiser.step()
        schedule.step()

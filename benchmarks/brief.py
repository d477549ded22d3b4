"""What the brief gains over a plain translation, and over pasting the lines into a chatbot.

The first run writes one prompt for each trial and condition into FOLDER. Have a strong model
answer each `N.prompt` into `N.reply`, blind: one condition at a time, without the references.
The next run scores the replies by chrF against what the person really wrote.
"""

from pathlib import Path
from statistics import fmean

from sacrebleu import sentence_chrf

import styleprofile
from assistant.models.hosted import HostedModel
from assistant.models.hosted.prompt import fence_for
from assistant.models.hosted.reply import ReplyReader
from assistant.pipeline import Pipeline
from assistant.request import Request, Segment
from assistant.storage.settings import Settings
from benchmarks import common
from styleprofile import languages

CONDITIONS = {
    "plain": "The product with no profile",
    "pasted": "The lines pasted into a chatbot",
    "brief": "The product's brief",
}
CANDIDATES = 3


def pasted_prompt(trial):
    sources = "\n".join(f"{n}. {item['source']}" for n, item in enumerate(trial["items"], 1))
    return (
        "Here are some things I wrote:\n\n" + "\n".join(trial["enrol"]) + "\n\n"
        f"Translate these into {languages.name(trial['lang'])} in my style:\n\n{sources}\n\n"
        'Give each as <t id="1">...</t> with its number.'
    )


def main():
    parser = common.parser(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", default="wording-cross")
    arguments = parser.parse_args()
    pipeline = Pipeline(HostedModel("unused"), Settings().sample_tokens)
    scores: dict[str, dict[int, float]] = {}
    trials = common.rows(arguments.data, f"trials/{arguments.trials}")
    for number, trial in enumerate(trials):
        profile = styleprofile.enroll(trial["enrol"], trial["enrol_lang"])
        segments = [Segment(item["source"]) for item in trial["items"]]
        for condition, label in CONDITIONS.items():
            voice = profile if condition == "brief" else None
            request = Request(
                trial["lang"], trial["source_lang"], profile=voice, n=CANDIDATES if voice else 1
            )
            brief = pipeline.brief(request, segments)
            reply = arguments.folder / condition / f"{number}.reply"
            if not reply.exists():
                [messages] = pipeline.model.prompts(brief)
                prompt = "\n\n".join(f"[{m['role']}]\n{m['content']}" for m in messages)
                reply.parent.mkdir(parents=True, exist_ok=True)
                text = pasted_prompt(trial) if condition == "pasted" else prompt
                reply.with_suffix(".prompt").write_text(text, "utf-8")
                continue
            drafts = list(ReplyReader(brief, fence_for(brief)).feed(reply.read_text("utf-8")))
            own = [[d for d in drafts if d.segment == n] for n in range(len(segments))]
            chosen = {label: [versions[0].text for versions in own]}
            if voice:
                chosen["The brief, then habit edits and ranking"] = [
                    pipeline.rank(request, brief, *pair)[0].text
                    for pair in zip(segments, own, strict=True)
                ]
            for name, texts in chosen.items():
                scores.setdefault(name, {})[number] = fmean(
                    sentence_chrf(text, [item["reference"]]).score
                    for text, item in zip(texts, trial["items"], strict=True)
                )
    report(scores, [trial["author"] for trial in trials])


def report(scores, authors):
    if len(plain := scores.get(CONDITIONS["plain"], {})) < len(authors):
        print("The prompts are written. Answer them, and run this again.")
        return
    table = []
    for name, by_trial in scores.items():
        gains = [score - plain[number] for number, score in by_trial.items()]
        gain = common.interval(gains, [authors[number] for number in by_trial])
        table.append(
            (name, f"{fmean(by_trial.values()):.1f}", "{:+.1f} ({:+.1f} to {:+.1f})".format(*gain))
        )
    common.print_table(("Condition", "chrF", "Over plain (95% interval)"), table)


if __name__ == "__main__":
    main()

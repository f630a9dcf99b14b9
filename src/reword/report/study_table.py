"""The PUP paper's Table 4: ratings by people, if any have come back."""

from reword.report.labels import system_name
from reword.report.published import RATINGS
from reword.report.table import Cell, Number, Table
from reword.study.summary import Summary

_CRITERIA = ("diversity", "fluency", "similarity")


def study_table(summary: Summary | None) -> Table:
    body = _ours(summary) if summary else []
    for system, ratings in RATINGS.items():
        line: dict[str, Cell] = {"Ratings": "Quoted from the paper", "Corpus": "Quora"}
        line["System"] = system_name(system)
        for criterion in _CRITERIA:
            mean, half = ratings[criterion]
            line[criterion.title()] = Number(mean, ".2f", (mean - half, mean + half))
        body.append(line)
    none = "No ratings have been collected, so this table shows only the paper's quoted figures."
    notes = [*(_notes(summary) if summary else [none]), "Ratings go from 1 (worst) to 5 (best)."]
    return Table("pup_table_4", "PUP Table 4: human ratings", body, notes)


def _ours(summary: Summary) -> list[dict[str, Cell]]:
    return [
        {"Ratings": "Collected here", "Corpus": summary.corpus, "System": system_name(system)}
        | {c.title(): Number(means[c].value, ".2f", means[c].interval) for c in _CRITERIA}
        for system, means in summary.means.items()
    ]


def _notes(summary: Summary) -> list[str]:
    alphas = ((criterion, summary.agreement[criterion]) for criterion in _CRITERIA)
    agreement = ", ".join(f"{c} {'undefined' if a is None else f'{a:.2f}'}" for c, a in alphas)
    notes = [
        f"Export {summary.export} asks for {summary.asked:,} sets of ratings, and "
        f"{summary.returned:,} came back. Discarded for rating the attention check above 2: "
        f"{summary.discarded:,}. Sources left: {summary.sources:,}. Raters left: {summary.raters}.",
        "In our rows, ± is half of the 95% bootstrap interval over sources.",
        f"Agreement between raters (Krippendorff's alpha, interval): {agreement}.",
    ]
    earlier = "These ratings are of an earlier export, not of the outputs in the other tables."
    return notes if summary.is_current else [*notes, earlier]

"""A comparison as a page: its figures, then its texts side by side."""

from estate.domain.briefs import LEAD
from estate.pipeline.comparing import Comparison, Side
from estate.reports.report import Cell, Column, Report, Table


def comparison_report(comparison: Comparison) -> Report:
    topic, sides = comparison.topic, comparison.sides
    counted = [] if comparison.outlines else ["Claims", "Supported", "Attempts"]
    figures = Table(
        "Figures",
        [
            "Configuration",
            "Outcome",
            Column("Demand covered", "percent"),
            *counted,
            Column("Cost", "dollars"),
            "Seconds",
            Column("Not covered", "prose"),
            Column("Findings", "prose"),
        ],
        [_figures(side, bool(counted)) for side in sides],
        "A recorded reply counts at what it cost then, is not paid for again, and takes no time.",
    )
    headings = {LEAD: "Lead"} | {section.anchor: section.heading for section in topic.sections}
    anchors = dict.fromkeys(anchor for side in sides for anchor in (*headings, *side.parts))
    texts = Table(
        "Outlines" if comparison.outlines else "Texts",
        ["Part", *(Column(side.name, "prose") for side in sides)],
        [
            (headings.get(at, f"#{at}"), *("\n\n".join(side.parts.get(at, ())) for side in sides))
            for at in anchors
        ],
    )
    passed = sum(not side.findings for side in sides)
    lead = f"{len(sides)} compared, {passed} with no findings. Nothing here can be published."
    return Report(f"Comparison: {topic.title}", lead, [figures, texts])


def _figures(side: Side, counted: bool) -> list[Cell]:
    ran = side.seconds is not None
    return [
        side.name,
        "held" if side.findings else "passes" if ran else "served",
        side.demand.share if side.demand else None,
        *([side.claims, side.supported, side.attempts if ran else None] if counted else []),
        float(side.cost) if ran else None,
        side.seconds,
        "; ".join(side.demand.missed) if side.demand else "",
        "\n".join(map(str, side.findings)),
    ]

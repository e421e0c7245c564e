"""Whether a finished article is about what its map entry says."""

from collections import defaultdict

from estate.domain.articles import Finding, Revision
from estate.domain.briefs import Assignment, Judgement
from estate.markup.claims import find_claims
from estate.models import relevance
from estate.writing.assignment import intents


class LocalJudge:
    identity = f"local 1, {relevance.MODEL}"

    def judge(self, assignment: Assignment, revision: Revision) -> Judgement:
        questions = intents(assignment.topic)
        texts: dict[str, str] = defaultdict(str)
        for claim in find_claims(revision):
            if claim.anchor and claim.anchor in questions:
                texts[claim.anchor] += f" {claim.text}"
        scores = relevance.score([(questions[anchor], text) for anchor, text in texts.items()])
        return Judgement(
            tuple(
                Finding("judge", f'it does not answer "{questions[anchor]}"', anchor=anchor)
                for anchor, score in zip(texts, scores, strict=True)
                if score < -9
            )
        )

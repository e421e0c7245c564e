"""Gathering what each topic's article is written from and checked against."""

from collections.abc import Collection
from functools import cached_property, lru_cache, partial
from threading import Semaphore

from estate import writing
from estate.domain.briefs import LEAD, Assignment, Brief
from estate.domain.demand import TopicDemand
from estate.domain.values import digest
from estate.pipeline.assessing import Case
from estate.pipeline.estate import Estate
from estate.pipeline.researching import research
from estate.pipeline.snapshots import load_documents, take_snapshots
from estate.pipeline.staff import Staff


def queries_of(demand: TopicDemand) -> tuple[tuple[str, str], ...]:
    return tuple((query.query, query.anchor or LEAD) for query in demand.queries)


class Cases:
    """Takes snapshots of some topics' sources, then makes a case for any of those topics."""

    def __init__(
        self,
        estate: Estate,
        topics: Collection[str],
        staff: Staff | None = None,
        *,
        retry: bool = True,
    ) -> None:
        self.estate = estate
        self.staff = staff or Staff(estate)
        everything = estate.map.topics
        self._listed = take_snapshots(
            estate, {everything[topic].cluster for topic in topics}, retry=retry
        )
        targets = {
            name: ([section.anchor for section in topic.sections], list(topic.former_anchors))
            for name, topic in everything.items()
        }
        common = digest((self.staff.identity, estate.map.entity, estate.map.language, targets))
        self._surroundings = {
            cluster: digest((common, [(s.source, s.fetched.state, s.fetched.snapshot) for s in of]))
            for cluster, of in self._listed.items()
        }
        self._documents = lru_cache(maxsize=2)(partial(load_documents, estate))

    def case(
        self, topic: str, queries: tuple[tuple[str, str], ...], notes: tuple[str, ...] = ()
    ) -> Case:
        entry = self.estate.map.topics[topic]
        assignment = writing.assign(self.estate.map, entry, queries, notes)
        listed, surroundings = self._listed[entry.cluster], self._surroundings[entry.cluster]
        return Case(self.estate, self.staff, assignment, listed, surroundings)

    def research(self, assignment: Assignment) -> Brief:
        listed = self._listed[assignment.topic.cluster]
        library = digest([(item.source, item.fetched.snapshot) for item in listed])
        # In turn, so that the first topic's calls begin while the others wait for a worker.
        with self._turns:
            documents = partial(self._documents, listed)
            return research(self.estate.executor, assignment, library, documents)

    @cached_property
    def _turns(self) -> Semaphore:
        return Semaphore(self.estate.executor.width)

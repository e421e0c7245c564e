from estate.domain.topics import Topic, TopicalMap
from estate.writing import assign


class Counted(dict):
    walks = 0

    def values(self):
        self.walks += 1
        return super().values()


def family(children):
    topics = [Topic("root", "c", "Root", "/"), Topic("other", "d", "Other", "/other/")]
    topics += [Topic(f"t{n}", "c", f"T{n}", f"/{n}/", parent="root") for n in range(children)]
    return TopicalMap("Bread", "en", {}, Counted((topic.id, topic) for topic in topics))


def neighbours(topical_map, name):
    return [t.id for t in assign(topical_map, topical_map.topics[name], (), ()).neighbours]


def test_neighbours_are_the_parent_a_few_children_and_the_nearest_siblings():
    topical_map = family(100)
    assert neighbours(topical_map, "t50") == ["root", "t47", "t48", "t49", "t51", "t52", "t53"]
    assert neighbours(topical_map, "root") == [f"t{n}" for n in range(6)]
    assert neighbours(topical_map, "other") == []


def test_assigning_every_topic_walks_the_map_once():
    topical_map = family(1000)
    for name in topical_map.topics:
        neighbours(topical_map, name)
    assert topical_map.topics.walks == 1


def test_an_edited_map_gives_its_own_neighbours():
    assert [neighbours(family(n), "root") for n in (1, 2)] == [["t0"], ["t0", "t1"]]

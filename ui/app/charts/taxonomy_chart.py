"""A taxonomy as a tree of boxes."""

from collections import Counter

from markupsafe import Markup

from rulewright.queries.pages.rule_map import Taxonomy
from rulewright.ui.app.components.markup import tag

_DEEPEST = 12


def tree(taxonomy: Taxonomy) -> Markup:
    """A kind with several parents stands under each, and its own branches under the first. The root is implied."""
    nodes = {each.id: each for each in taxonomy.nodes}
    children: dict[str, list[str]] = {}
    parents = Counter(each.source for each in taxonomy.links)
    for link in taxonomy.links:
        if link.target in parents or parents[link.source] == 1:
            children.setdefault(link.target, []).append(link.source)
    seen: set[str] = set()

    def branch(id: str, depth: int) -> Markup:
        again, node = id in seen, nodes[id]
        seen.add(id)
        below = [] if again or depth == _DEEPEST else [branch(each, depth + 1) for each in children.get(id, ())]
        return tag(
            "li",
            tag(f"button.node.is-{node.sort}", tag("b", node.name), type="button", data_pick=id),
            tag("small.quiet", " also above") if again else None,
            tag("ul", *below) if below else None,
        )

    tops = [branch(id, 0) for id in nodes if id not in parents]
    return tag("ul.tree", *tops, *(branch(id, 0) for id in nodes if id not in seen))

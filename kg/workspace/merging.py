"""A build commits little and often, but a scan pays for each file. So small shards are merged."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from kg.workspace.manifest import Shard

# On disk, where an abstract takes about 2 kB.
SMALL_BYTES = 4_000_000
FULL_BYTES = 16_000_000
# What is derived from a shard is made again after a merge, so not every addition should cause one.
MOST_SMALL = 8


def mergers(sizes: Mapping[Shard, int], *, finished: bool) -> Iterator[list[Shard]]:
    """Groups of small shards that fill one. When a build has `finished`, they need not fill it."""
    alike = defaultdict(list)
    for shard, size in sizes.items():
        if size < SMALL_BYTES:
            alike[shard.model, shard.vocabulary].append(shard)
    for shards in alike.values():
        group, total = [], 0
        for shard in shards:
            group.append(shard)
            total += sizes[shard]
            if total >= FULL_BYTES:
                yield group
                group, total = [], 0
        if finished and len(group) > MOST_SMALL:
            yield group

"""The ranks that a player gives to the aspects of a new hero."""

import re
from collections.abc import Mapping

from tracker.model.errors import Misuse, Refusal
from tracker.model.text import listing, pick, quoted
from tracker.rules.ruleset import Ruleset


def highest_rank(rules: Ruleset) -> int:
    return min((len(values) for _, values in rules.rank_rows.values()), default=0)


def ranks_text(ranks: Mapping[str, int]) -> str:
    return ",".join(f"{aspect}={rank}" for aspect, rank in ranks.items())


def read_ranks(rules: Ruleset, text: str, pooled: bool) -> dict[str, int]:
    aspects = rules.book.creation.aspects
    top = highest_rank(rules)
    total = rules.book.creation.pooled
    if not aspects:
        raise Refusal("no-ranks", f"{rules.book.name} has no ranks in creation. Leave them out.")
    example = ranks_text({aspect: max(1, top - place) for place, aspect in enumerate(aspects)})
    matches = [
        re.fullmatch(r"\s*(.+?)\s*[=:]\s*(-?[0-9]{1,6})\s*", part)
        for part in re.split("[,;]", text[:2000])
    ]
    pairs = [
        (pick(m[1], aspects, lambda aspect: [aspect], "aspect"), int(m[2])) for m in matches if m
    ]
    if len(pairs) < len(matches):
        raise Misuse(f"{quoted(text)} is not a list of ranks. Write them as {example}.")
    ranks = dict(pairs)
    if len(pairs) != len(aspects) or len(ranks) != len(aspects):
        raise Refusal("bad-ranks", f"Give one rank to each of {listing(aspects)}, as in {example}.")
    if not all(1 <= rank <= top for rank in ranks.values()):
        raise Refusal("bad-ranks", f"Ranks run from 1 to {top}.")
    if pooled and total is None:
        raise Refusal("bad-ranks", "These rules do not pool ranks. Use each rank once.")
    if pooled and sum(ranks.values()) != total:
        raise Refusal(
            "bad-ranks",
            f"Pooled ranks must come to {total}, and these come to {sum(ranks.values())}.",
        )
    if not pooled and len(set(ranks.values())) < len(ranks):
        other = (
            f", or with the {rules.book.gm}'s approval pool them to a total of {total}"
            if total
            else ""
        )
        raise Refusal("bad-ranks", f"Two aspects have the same rank. Use each rank once{other}.")
    return {aspect: ranks[aspect] for aspect in aspects}


def fields_from_ranks(rules: Ruleset, ranks: Mapping[str, int]) -> dict[str, str]:
    rows = (
        (row, values, ranks.get(aspect, 0)) for row, (aspect, values) in rules.rank_rows.items()
    )
    return {
        row: values[rank - 1]
        for row, values, rank in rows
        if row in rules.book.fields and 0 < rank <= len(values)
    }

"""The words that GMs put in headers and in a column of types."""

import re
from functools import lru_cache

from tracker.exchange.spreadsheets.records import Effect


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


EXPERIENCE = _words("xp xps exp experience ep")
UNITS = EXPERIENCE | _words("point points pts pt karma punkte")
AMOUNT = _words("amount amt change delta value net adjustment ±")
AWARDED = _words(
    "awarded award awards earned earn earnings gained gain gains received reward rewards given "
    "granted grant in credit income got added plus +"
)
SPENT = _words(
    "spent spend spends spending cost costs price paid used use out debit expense expenses lost "
    "loss deducted deduction penalty minus -"
)
REFUNDED = _words("refund refunds refunded returned respec")
RUNNING = _words("total totals sum cumulative running lifetime career overall")
BALANCE = _words("balance remaining unspent available left current banked bank after ending final")
CATEGORIES = _words(
    "bonus extra base combat roleplay roleplaying rp quest story exploration social attendance "
    "journal recap mvp misc other individual group encounter mission job good idea"
)
"""Reasons for an award, which make no difference to its worth."""
OPENING = _words("start starting opening carried over brought initial before previous prior old")
FILLER = _words("of the per this each for new all so far to no nr num number id # / s")
CURRENCIES = _words(
    "gold gp sp cp pp silver copper platinum money cash coin coins nuyen credits crowns dollars "
    "$ € £ ¥ wealth loot treasure"
)
OTHER_THINGS = CURRENCIES | _words(
    "level levels lvl tier rank hours hour hrs minutes length duration time days downtime dt hp "
    "hit health renown reputation rep age year month page row average avg players attendees "
    "items next needed % percent rating"
)
OTHER_TEXT = _words(
    "gm dm location place venue region system campaign class race species faction table code"
)
GM = _words("gm dm")
COUNTERS = _words("# no nr num number id week")

HERO = _words(
    "hero heroes character characters pc pcs char adventurer who recipient charakter held "
    "personnage personaje"
)
NOTE = _words(
    "note notes reason reasons description comment comments details detail memo why remarks remark "
    "event source summary notiz grund"
)
DATE = _words("date day when played timestamp datum fecha")
IN_STORY = _words("story world ingame ic fictional")
ARC = _words("arc chapter adventure story season act")
SESSION = _words("session sess game episode sitzung")
TITLE = _words("name title")
TYPE = _words("type kind transaction action direction sign currency unit pool")
WANT = _words(
    "want wants purchase purchases purchased bought buy buys advance advances advancement "
    "advancements upgrade upgrades skill skills"
)
PRIVATE = _words("private secret secrets hidden")

YES = _words("yes y x true ✓ ✔ ☑")
NO = _words("no n false 0 public ☐")


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    """In small letters. A sign is a word, unless it only joins two others."""
    text = text.replace("−", "-").replace("+/-", "±")
    text = re.sub(r"(?<=\w) ?[-–] ?(?=\w)", " ", text)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])", " ", text).casefold()
    text = re.sub(r"\b(e?xp)(?=earn|gain|award|spen)|(?<=[a-z]{4})(?=xp\b)", r"\1 ", text)
    return tuple(re.findall(r"[^\W_]+|[+\-±#$€£¥%]", text))


def effect_of(text: str) -> Effect | None:
    """What a type such as "Award" or "XP spent" says of its amount."""
    words = set(words_of(text)) - UNITS - FILLER
    if words & REFUNDED:
        return Effect.REFUND
    spends = words & (SPENT | WANT - {"skill", "skills"})
    awards = words & (AWARDED | {"give"})
    if spends:
        return None if awards - {"in"} else Effect.SPEND
    if awards or (words and words <= CATEGORIES | SESSION | OPENING):
        return Effect.AWARD
    return None


def unit_of(text: str) -> str:
    """Such as "xp" or "karma", or nothing."""
    words = UNITS.intersection(words_of(text))
    return "xp" if words & EXPERIENCE else min(words, default="")

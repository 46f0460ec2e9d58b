"""The Python API in a program that is already running. It prints the seconds of each, as JSON."""

import json
import sys
from time import perf_counter

import tracker

CALLS = {
    "award": lambda campaign: campaign.award(20),
    "party": lambda campaign: campaign.party(),
    "buy": lambda campaign: campaign.buy("Hero 2", "Climbing"),
    "sheet": lambda campaign: campaign.sheet("Hero 2"),
    "statement": lambda campaign: campaign.statement("Hero 2"),
    "log": lambda campaign: campaign.log(),
    "undo": lambda campaign: campaign.undo(),
}

if __name__ == "__main__":
    campaign = tracker.open(sys.argv[1])
    seconds = {}
    # The first round pays for imports, and the second is kept.
    for name, call in [*CALLS.items()] * 2:
        start = perf_counter()
        call(campaign)
        seconds[name] = perf_counter() - start
    print(json.dumps(seconds))

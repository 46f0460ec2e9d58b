"""Seeded campaigns of any size, and the same transactions in the peers' formats."""

import csv
import random
import zlib
from datetime import date, timedelta
from typing import NamedTuple

from tracker.campaign import heroes, story
from tracker.campaign.campaign import Campaign
from tracker.campaign.founding import founding
from tracker.campaign.pending import ActionMeta, PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.exchange.line import campaign_code
from tracker.model import amounts
from tracker.model.kinds import Bucket
from tracker.model.payloads import About, ArcClose
from tracker.model.wishes import Target
from tracker.rules.layers import DEFAULT, read_layers
from tracker.rules.quote import next_want, quote
from tracker.store import chain
from tracker.store.ledger import latest
from tracker.store.save import creating


class Size(NamedTuple):
    name: str
    entries: int
    heroes: int


SIZES = [Size("long", 2_000, 8), Size("huge", 100_000, 200), Size("tenfold", 1_000_000, 2_000)]
NOTES = [
    "",
    "",
    "Talked them down",
    "Found the beacon",
    "Paid the docking fees",
    "Lessons on the long haul",
]


class Play:
    """One pending action writes them all, because a commit for each would take an hour.

    Each purchase is still quoted.
    """

    def __init__(self, save, size, seed):
        self.pending, self.size, self.chance = (
            PendingAction(Snapshot(latest(save)), ActionMeta("gm")),
            size,
            random.Random(seed),
        )
        self.actions, self.entries, self.day = [latest(save).head], [], date(2000, 1, 1)

    def close(self, kind, about=None):
        """Makes an action of what has been written since the last one."""
        number = len(self.actions) + 1
        entries = [
            entry._replace(action=number) for entry in self.pending.entries[len(self.entries) :]
        ]
        self.actions.append(
            chain.sealed(self.actions[-1], kind, "gm", About(**(about or {})).stored(), entries)
        )
        self.entries += entries
        self.pending.row, self.pending.meta = (
            0,
            ActionMeta("gm", self.chance.choice(NOTES), False, self.day.isoformat()),
        )
        return entries

    def run(self):
        pending = self.pending
        pending.meta = pending.meta._replace(date=self.day.isoformat())
        for number in range(self.size.heroes):
            heroes.enrol(pending, f"Hero {number}")
            self.close("hero")
        arcs = sessions = 0
        while len(self.entries) < self.size.entries:
            arcs += 1
            arc = story.open_arc(pending, f"Arc {arcs}")
            self.close("arc")
            for _ in range(3):
                sessions, self.day = sessions + 1, self.day + timedelta(7)
                story.open_session(pending, sessions)
                self.close("session")
                self.award(1)
            pending.add("arc-close", ArcClose(arc=arc))
            self.award(self.chance.randint(1, 4), "arc-close")
            for hero in pending.heroes.values():
                self.advance(hero)

    def award(self, points, kind="award"):
        for hero in self.pending.heroes:
            self.pending.next_row()
            self.pending.add(
                "award", hero=hero, pool="xp", bucket=Bucket.AWARDED, amount=points * amounts.POINT
            )
        self.close(kind)

    def advance(self, hero):
        pending, chance = self.pending, self.chance
        for _ in range(2):
            sheet = pending.sheet(hero)
            skill = chance.choice(pending.rules.of_kind("skill"))
            want = next_want(sheet, skill)
            if sheet.level(skill.id) is None and (choices := pending.rules.choices(skill)):
                want += (Target(chance.choice(choices), 1),)
            if not (priced := quote(sheet, [want])).problems:
                before = sheet.held.copy()
                pending.add_steps(priced)
                bought = self.close("buy")
                if chance.random() < 0.04:
                    self.undo(bought)
                    sheet.held = before
        if chance.random() < 0.1 and pending.balance(hero.id, "xp") > 0:
            pending.next_row()
            pending.add(
                "spend", hero=hero.id, pool="xp", bucket=Bucket.SPENT, amount=-amounts.POINT
            )
            self.close("spend")

    def undo(self, bought):
        for entry in bought:
            self.pending.next_row()
            self.pending.add(
                "reversal",
                hero=entry.hero,
                pool="xp",
                bucket=Bucket.SPENT,
                amount=-entry.amount,
                reverses=entry.id,
            )
        self.close("undo", {"of": str(bought[0].action), "said": "a purchase"})


def build(folder, size, seed):
    """Writes NAME.campaign, a player's line and house rules for it, and the peers' files."""
    # Not quite the bundled file, so that `rules update` has something to do.
    layers = tuple(layer._replace(text=layer.text + "\n") for layer in read_layers(DEFAULT))
    action, entries = founding(size.name, layers, ActionMeta("gm"))
    with creating(folder / f"{size.name}-blank.campaign", [action], entries) as blank:
        play = Play(blank, size, seed)
        play.run()
    with creating(folder / f"{size.name}.campaign", play.actions, entries + play.entries):
        pass
    snapshot = Campaign(folder / f"{size.name}.campaign").snapshot()
    hero = snapshot.hero("Hero 3")
    line = f"no.{hero.id}asgoals,merchant=15,total1inxp,code{campaign_code(snapshot)}"
    (folder / f"{size.name}.line").write_text(f"{line}-{zlib.crc32(line.encode()):08x}")
    (folder / f"{size.name}.toml").write_text(f'extends = "{DEFAULT}"\nkinds.skill.learn = 3\n')
    _write_peers(
        folder / size.name,
        snapshot,
        [entry for entry in play.entries if entry.amount],
        size.entries,
    )
    return snapshot


def _write_peers(stem, snapshot, entries, rows):
    accounts = {
        key: "Assets:" + hero.name.replace(" ", "") for key, hero in snapshot.heroes.items()
    }
    others = {Bucket.AWARDED: "Income:Awards", Bucket.SPENT: "Expenses:Skills"}
    with (
        stem.with_suffix(".journal").open("w") as journal,
        stem.with_suffix(".beancount").open("w") as beans,
    ):
        beans.writelines(
            f"1999-01-01 open {account}\n" for account in (*accounts.values(), *others.values())
        )
        for entry in entries:
            postings = f"  {accounts[entry.hero]}  {amounts.plain(entry.amount)} XP\n"
            postings += f"  {others[entry.bucket]}\n"
            journal.write(f"{entry.date} {entry.note or entry.kind}\n{postings}\n")
            beans.write(f'{entry.date} * "{entry.note or entry.kind}"\n{postings}\n')
    with stem.with_suffix(".csv").open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Date", "Arc", "Hero", "XP", "Note"])
        lines = [
            (
                e.date,
                snapshot.arc_title(e.arc),
                snapshot.hero_name(e.hero),
                amounts.plain(e.amount),
                e.note,
            )
            for e in entries
        ]
        # Topped up with awards, so that the file has as many rows as the campaign has entries.
        sheet.writerows([*lines, *[(*lines[-1][:3], 1, "Top-up")] * (rows - len(lines))][:rows])
    rules = "skip 1\nfields date, arc, hero, amount, description\n"
    rules += "account1 assets:%hero\naccount2 income:awards\n"
    stem.with_suffix(".csv.rules").write_text(rules)

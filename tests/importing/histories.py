"""Random true histories, and the many ways in which GMs write one down."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from tests.importing.files import as_ods, as_text, as_xlsx

NAMES = ["Oda", "Finn", "Wren", "Zoé Müller", "Brother Ash", "Pip"]
# The last of each are words that the importer has never heard of.
HEADERS = {
    "hero": ["Hero", "Character", "PC name", "character_name", "Who", "Bearer"],
    "date": ["Date", "Played on", "Session date", "when"],
    "session": ["Session", "Session #", "Game"],
    "amount": ["XP", "Points", "XP +/-", "Change", "Experience (XP)", "Glory"],
    "awarded": ["Earned", "XP gained", "XP +", "xpAwarded", "Session XP", "Won"],
    "bonus": ["Bonus XP", "Roleplay XP", "Extra", "Table favour"],
    "spent": ["Spent", "XP spent", "Spent/Lost", "XP -", "Cost", "Burned"],
    "refunded": ["Refund", "XP refunded"],
    "type": ["Type", "Kind", "Earned/Spent", "Entry"],
    "note": ["Note", "What for", "Reason", "Log"],
    "balance": ["Balance", "XP remaining", "Unspent", "Running total"],
}
TYPES = {
    "award": ["Award", "Earned", "gain", "Boon"],
    "spend": ["Spend", "spent", "Purchase", "Training"],
    "refund": ["Refund", "Refunded", "Taken back"],
}
EXTRAS = ["Level", "Hours", "Gold", "Gold spent", "GP +", "Nuyen", "Heat", "Downtime days"]
DATE_FORMS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]


class Event(NamedTuple):
    session: int
    hero: str
    effect: str
    points: Decimal


def history(dice):
    heroes = dice.sample(NAMES, dice.randint(1, 4))
    unit = dice.choice([Decimal(1), Decimal(1), Decimal("0.5"), Decimal(250)])
    are_alike = dice.random() < 0.5
    events = []
    for session in range(1, dice.randint(3, 7)):
        award = dice.randint(2, 6)
        for hero in heroes:
            if session > 1 and dice.random() < 0.2:
                continue
            award = award if are_alike else dice.randint(2, 6)
            events.append(Event(session, hero, "award", unit * award))
            if dice.random() < 0.4:
                events.append(Event(session, hero, "spend", unit * 2))
                if dice.random() < 0.3:
                    events.append(Event(session, hero, "refund", unit))
    return events


def truth(events):
    """By hero, earned and balance."""
    sums = {}
    for event in events:
        earned, balance = sums.get(event.hero, (0, 0))
        change = -event.points if event.effect == "spend" else event.points
        sums[event.hero] = (earned + (change if event.effect == "award" else 0), balance + change)
    return sums


class Writer:
    """One GM's habits. `roles` and `meanings` are what that GM would answer."""

    def __init__(self, dice, events):
        self.dice = dice
        self.events = events
        self.roles = {}
        self.meanings = {"unlabelled total": "award"}
        self.is_reversed = dice.random() < 0.3
        # One hero's own log, which does not name them.
        self.owner = events[0].hero if len(truth(events)) == 1 and dice.random() < 0.5 else ""
        self.mark = dice.choice(".,")
        self.groups = dice.random() < 0.5
        self.date_form = dice.choice(DATE_FORMS)
        self.first_day = date(2025, 1, 1) + timedelta(dice.randint(0, 300))

    def file(self):
        shape = self.dice.choice([self.signed, self.typed, self.apart, self.apart, self.grid])
        lines = shape()
        if self.is_reversed:
            lines.reverse()
        headers = list(dict.fromkeys(header for line in lines for header in line))
        if shape != self.grid:
            self.dice.shuffle(headers)
        table = [headers, *([line.get(header, "") for header in headers] for line in lines)]
        if self.dice.random() < 0.3:
            table[:0] = [["Our campaign"], []]
        return self._saved(table)

    def _saved(self, table):
        save = self.dice.choice([",", ";", "\t", "markdown", as_xlsx, as_ods])
        if save == "markdown":
            lines = [f"| {' | '.join(cells)} |" for cells in table]
            lines.insert(next(n for n, cells in enumerate(table, 1) if cells[1:]), "|---|--:|")
            return "\n".join(lines)
        if isinstance(save, str):
            return as_text(table, save)
        # A spreadsheet program would not take 1.250 for what this GM means by it.
        return save({"Log": as_text(table)}) if self.mark == "." else as_text(table)

    def header(self, sort):
        header = self.dice.choice(HEADERS[sort])
        self.roles[header] = "awarded" if sort == "bonus" else sort
        return header

    def number(self, points):
        text = f"{points.normalize():,f}" if self.groups else f"{points.normalize():f}"
        return text if self.mark == "." else text.translate(str.maketrans(".,", ",."))

    def day(self, session):
        return (self.first_day + timedelta(weeks=session)).strftime(self.date_form)

    def _extras(self, choices):
        extras = self.dice.sample(choices, self.dice.randint(0, 3))
        self.roles |= dict.fromkeys(extras, "ignore")
        return lambda: {header: str(self.dice.randint(1, 900)) for header in extras}

    def _log(self, figures):
        """A line for each event, with whatever `figures` says of its points."""
        dice = self.dice
        sorts = [sort for sort in ("date", "session", "note", "balance") if dice.random() < 0.6]
        headers = {sort: self.header(sort) for sort in [*sorts, "hero"]}
        if "balance" in sorts and not {"date", "session"} & set(sorts):
            headers["session"] = self.header("session")
        if self.owner:
            del headers["hero"]
        extras = self._extras(EXTRAS)
        lines = []
        for place, event in enumerate(self.events, 1):
            cells = {
                "hero": dice.choice([str, str, str.lower, " {} ".format])(event.hero),
                "date": self.day(event.session),
                "session": str(event.session),
                "note": dice.choice(["", "The weir", "Held the bridge, twice"]),
                "balance": self.number(truth(self.events[:place])[event.hero][1]),
            }
            lines.append(
                {headers[sort]: cells[sort] for sort in headers} | figures(event) | extras()
            )
        return lines

    def signed(self):
        # A sign cannot tell a refund from an award.
        self.events = [event for event in self.events if event.effect != "refund"]
        amount = self.header("amount")
        signs = {"award": self.dice.choice(["", "+"]), "spend": "-"}
        return self._log(lambda event: {amount: signs[event.effect] + self.number(event.points)})

    def typed(self):
        amount = self.header("amount")
        kind = self.header("type")
        words = {effect: self.dice.choice(choices) for effect, choices in TYPES.items()}
        self.meanings |= {word: effect for effect, word in words.items()}
        signs = {"award": "", "spend": self.dice.choice(["", "-"]), "refund": ""}
        return self._log(
            lambda event: {
                amount: signs[event.effect] + self.number(event.points),
                kind: words[event.effect],
            }
        )

    def apart(self):
        awarded, bonus, spent, refunded = map(
            self.header, ("awarded", "bonus", "spent", "refunded")
        )
        has_refunds = self.dice.random() < 0.5

        def figures(event):
            points = self.number(event.points)
            if event.effect == "spend":
                return {spent: points}
            if event.effect == "refund":
                return {refunded: points} if has_refunds else {spent: f"-{points}"}
            if event.points > 1 and self.dice.random() < 0.3:
                return {awarded: self.number(event.points - 1), bonus: "1"}
            return {awarded: points}

        return self._log(figures)

    def grid(self):
        self.events = [event for event in self.events if event.effect != "refund"]
        session_header = self.header("session")
        date_header = self.header("date")
        heroes = list(truth(self.events))
        self.roles |= dict.fromkeys(heroes, "grid")
        self.meanings["Sailing lessons"] = "spend"
        # Where every hero has awards of their own, nothing tells Heat from one more hero.
        awards = [event for event in self.events if event.effect == "award"]
        are_alike = len({(it.session, it.points) for it in awards}) * 2 <= len(awards)
        extras = self._extras([it for it in EXTRAS if are_alike or it != "Heat"])
        forms = ["{} bought Sailing lessons for {}", "{}: Sailing lessons ({})"]
        lines = []
        for session in dict.fromkeys(event.session for event in self.events):
            line = {session_header: str(session), date_header: self.day(session)}
            line |= dict.fromkeys(heroes, self.dice.choice(["", "-", "abs"]))
            bought = []
            for event in (event for event in self.events if event.session == session):
                if event.effect == "spend":
                    bought.append(self.dice.choice(forms).format(event.hero, event.points))
                elif self.dice.random() < 0.2:
                    line[event.hero] = f"{event.points - 1}+1".replace(".", self.mark)
                else:
                    line[event.hero] = self.number(event.points)
            lines.append(line | {"Purchases": "; ".join(bought)} | extras())
        return lines

    def answer(self, question):
        """The true one among those offered."""
        for answer in question.answers:
            if answer.field == "hero" and self.owner:
                return replace(answer, value=self.owner)
            if answer.value == "newest-first" and self.is_reversed:
                return answer
            if answer.value and answer.value == self._true_value(answer):
                return answer
        raise AssertionError(f"No true answer is offered to: {question}")

    def _true_value(self, answer):
        roles = {self.roles.get(header) for header in answer.subject.split(",")}
        return {
            "column": roles.pop() if len(roles) == 1 else None,
            "match": self.meanings.get(answer.subject),
            "decimal": "point" if self.mark == "." else "comma",
            "date_order": "day-first" if self.date_form.startswith("%d") else "month-first",
        }.get(answer.field)

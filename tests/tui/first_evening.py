"""The keys of docs/first-evening.md. It yields a name wherever the page has a picture."""


def first_evening(gm):
    gm.press("n", "enter", "Coterie", "enter")
    gm.press("n", "Sid", "tab", "Ben", "enter")
    gm.press("n", "Mara", "tab", "Priya", "enter")
    gm.press("n", "Tobin", "tab", "Kit", "enter")

    gm.press("3", "n", "Cold Start", "enter")
    gm.press("s", "A ship with no keys")
    gm.on_hero("Tobin", "space", field="Present")
    gm.reads("Absent: Tobin")
    yield "session"
    gm.confirm()

    gm.press("1", "a", "6")
    gm.sees("Sid", "0 → 6")
    gm.sees("Tobin", "absent from session 1")
    yield "award"
    gm.confirm()

    gm.go_to("Sid")
    gm.press("b", "Driving 1")
    gm.reads("Sid buys Driving 1 for 3 XP, leaving 3 XP")
    yield "purchase"
    gm.confirm()
    gm.press("b", "Driving 3")
    gm.reads("it costs 7 XP and Sid has 3 (4 short)")
    gm.cancel()

    gm.press("b", "Gambling", "enter")
    gm.press("u", "enter")
    gm.is_told("undone")

    gm.press("3", "w", "Four strangers, one deed, and **no keys**. Sid got her flying anyway.")
    gm.press("ctrl+s")
    gm.press("escape")
    gm.reads("Sid got her")
    yield "story"

    gm.press("1", "t")
    gm.reads("Why Sid has 3 XP")
    gm.cancel()

"""Keeping the story in the app: summaries, plans, threads and recaps."""


def test_an_arc_is_planned_started_and_closed_with_its_summary(sit, campaign):
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.press("p", "Gold")
    gm.fill("Award", "6")
    gm.fill("Prep", "The buyer is", "enter", "enter", "her **brother**.", "ctrl+s")
    gm.sees("Gold", "planned")
    gm.reads("her brother.")
    gm.press("p", "Ice", "enter")
    gm.press("+")
    assert [arc.title for arc in campaign.arcs()] == ["Ice", "Gold"]
    gm.press("-")

    gm.go_to("Gold")
    gm.press("n", "enter")
    gm.press("c")
    gm.fill("Summary", "They sold it.", "ctrl+s")

    gold = campaign.arcs()[0]
    assert (gold.status, gold.summary) == ("closed", "They sold it.")
    assert gold.prep == "The buyer is\n\nher **brother**."
    assert campaign.balance("Sid") == 6
    gm.reads("Arc 2 begins: Ice")
    gm.cancel()
    gm.go_to("Ice")
    gm.press("x", "enter")
    assert [arc.title for arc in campaign.arcs()] == ["Gold"]


def test_a_game_session_is_written_up_next_morning_and_found_by_its_words(sit, campaign):
    campaign.start_arc("Gold")
    campaign.add_session("The vault", note="Ran late")
    campaign.add_session("The docks")
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.go_to("The vault")
    gm.reads("Ran late")
    gm.press("e")
    gm.fill("Summary", "A [red]parrot[/] talked.", "ctrl+s")
    gm.filter("parrot")
    gm.does_not_read("The docks")
    gm.go_to("The vault")
    gm.reads("A [red]parrot[/] talked.")


def test_closing_an_arc_offers_the_next_planned_wherever_the_cursor_is(sit, campaign):
    campaign.start_arc("Gold")
    campaign.plan_arc("Ice")
    campaign.plan_arc("Fire")
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.go_to("Fire")
    gm.press("c", "enter")
    gm.reads("Arc 2 begins: Ice")


def test_one_key_writes_up_a_game_session_and_its_row_then_shows_how_it_opens(sit, campaign):
    campaign.start_arc("Gold")
    campaign.add_session(prep="The parrot knows.")
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.press("w", "They met a parrot.", "ctrl+s")
    assert "1 They met a" in gm.chosen_row
    gm.go_to("Gold")
    gm.press("w", "It went", "ctrl+s")
    gm.press("w", " badly.", "ctrl+s")

    (session,) = campaign.sessions()
    assert (session.summary, session.prep) == ("They met a parrot.", "The parrot knows.")
    assert campaign.arcs()[0].summary == "It went badly."


def test_an_award_on_an_old_game_session_is_filed_there(sit, campaign):
    campaign.start_arc("Gold")
    campaign.add_session("The vault", absent="Mara")
    campaign.add_session("The docks")
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.go_to("The vault")
    gm.award(2)
    assert [(row.session, row.change) for row in campaign.statement("Sid").rows] == [(1, 2)]
    assert campaign.balance("Mara") == 0


def test_an_arc_can_be_closed_by_attendance(sit, campaign):
    campaign.start_arc("Gold")
    campaign.add_session(absent="Mara")
    campaign.add_session()
    gm = sit(campaign)
    gm.press("3", "c", "8")
    gm.fill("By attendance", "space", "enter")
    assert (campaign.balance("Sid"), campaign.balance("Mara")) == (8, 4)


def test_a_thread_gathers_notes_and_shows_how_long_it_was_left(sit, campaign):
    campaign.start_arc("Gold")
    campaign.add_session()
    gm = sit(campaign)
    gm.press("3", "t", "The debt")
    gm.on_hero("Mara", "space", "enter")
    gm.go_to("The debt")
    gm.press("enter", "The bank is a front.")
    gm.fill("Private", "space", "enter")
    campaign.add_session()
    campaign.add_session()
    gm.wait_for("2 sessions ago")
    [thread] = campaign.threads()
    assert (thread.heroes, thread.private, thread.notes[0].private) == (["Mara"], False, True)

    gm.go_to("The debt")
    gm.press("e")
    gm.fill("Private", "space", "enter")
    assert campaign.threads()[0].private
    gm.press("x", "enter")
    gm.sees("The debt", "closed")


def test_a_recap_is_read_before_it_is_copied_or_saved(sit, campaign, tmp_path):
    campaign.plan_arc("Gold", prep="SECRET")
    campaign.start_arc("Gold")
    campaign.close_arc(5, summary="They sold the gold. " * 150)
    gm = sit(campaign)
    gm.press("3", "r")
    gm.reads("Part 1 of")
    gm.press("c")
    assert gm.app.clipboard == campaign.recap()[0]
    gm.reads("Part 2 of")
    gm.press("s", "enter")
    saved = (tmp_path / "coterie.md").read_text(encoding="utf-8")
    assert "They sold the gold." in saved
    assert "SECRET" not in saved


def test_one_key_writes_every_heros_page(sit, campaign, tmp_path):
    sit(campaign).press("H", "enter")
    pages = sorted(path.name for path in (tmp_path / "coterie-pages").iterdir())
    assert pages == ["Mara.html", "Sid.html"]


def test_a_summary_is_not_lost_to_one_stray_key(sit, campaign):
    campaign.start_arc("Gold")
    gm = sit(campaign)
    gm.press("3", "e")
    gm.fill("Summary", "A long night.")
    for key in ("escape", "ctrl+q"):
        gm.press(key)
        gm.reads("is not saved")
        gm.cancel()
    gm.press("ctrl+s")
    assert campaign.arcs()[0].summary == "A long night."


def test_an_old_game_session_lists_those_who_were_then_in_play(sit, campaign):
    campaign.add_session("The vault")
    campaign.add_session("The docks")
    campaign.retire_hero("Mara")
    campaign.add_hero("Late")
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.go_to("The vault")
    gm.press("e")
    gm.sees("✓", "Mara")
    gm.does_not_read("Late")


def test_half_of_no_award_is_refused_when_an_arc_is_closed(sit, campaign):
    campaign.start_arc("Gold")
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.press("c")
    gm.on_hero("Mara", "h")
    gm.reads("Say how much a whole share is")


def test_nothing_is_exported_from_a_view_of_the_past(sit, campaign):
    campaign.start_arc("Gold")
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.press("v", "X")
    gm.is_told("This is a view of the past")


def test_an_award_on_the_last_game_session_of_an_earlier_arc_is_filed_there(sit, campaign):
    campaign.start_arc("Gold")
    campaign.add_session("The vault", absent="Mara")
    campaign.close_arc()
    campaign.start_arc("Ice")
    campaign.plan_arc("Fire")
    gm = sit(campaign)
    gm.open_tab("Story")
    gm.go_to("The vault")
    gm.award(2)
    assert [(row.session, row.change) for row in campaign.statement("Sid").rows] == [(1, 2)]
    assert campaign.balance("Mara") == 0

    gm.go_to("Fire")
    gm.confirm()
    gm.is_told("One arc runs at a time")

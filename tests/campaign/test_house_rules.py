import shutil

from tests.commands import ask
from tests.table import Table, refused
from tracker.api import demo
from tracker.rules import layers, limits


def house(tmp_path, text):
    (tmp_path / "house.toml").write_text(f'extends = "future-imperfect"\n{text}')
    return str(tmp_path / "house.toml")


def test_new_rules_say_what_changes_for_whom_and_take_nothing_away(campaign, tmp_path):
    campaign.award(20)
    campaign.buy("Sid", "Driving 3")
    campaign.apply_rules(
        house(tmp_path, "[kinds.skill]\nmax = 2\n[items.skill]\nswimming.start = 0"),
    )

    assert (
        "keeps what they have (Driving 3: Driving stops at 2)" in campaign.last.result.affected[0]
    )
    assert (
        campaign.balance("Sid"),
        campaign.levels("Sid")["driving"],
        campaign.levels("Mara")["swimming"],
    ) == (
        10,
        3,
        0,
    )
    assert limits.flags(campaign.rules_sheet("Sid")) == ["Driving 3: Driving stops at 2"]
    assert not campaign.problems()

    campaign.undo()
    assert not limits.flags(campaign.rules_sheet("Sid"))
    assert "swimming" not in campaign.levels("Mara")


def test_a_dropped_item_stays_on_the_sheet_and_a_pool_in_use_cannot_go(campaign, tmp_path):
    campaign.award(1)
    campaign.buy("Sid", "Gambling")
    campaign.apply_rules(house(tmp_path, "[items.skill]\ngambling = false"))
    assert campaign.rules_sheet("Sid").item("gambling").name == "Gambling"
    with refused(campaign, "drop cash"):
        campaign.apply_rules("freeform")


def test_editing_the_bundled_game_alters_no_campaign_until_the_gm_asks(
    campaign, tmp_path, monkeypatch
):
    bundled = shutil.copytree(layers.BUNDLED, tmp_path / "bundled")
    game = bundled / "future-imperfect.toml"
    game.write_text(
        game.read_text(encoding="utf-8").replace("learn = 1\n", "learn = 7\n"), encoding="utf-8"
    )
    monkeypatch.setattr(layers, "BUNDLED", bundled)
    campaign.award(20)

    campaign.apply_rules(house(tmp_path, "[kinds.specialization]\nprice = 2"))
    Table(campaign.path).buy("Sid", "Driving")
    assert campaign.balance("Sid") == 19

    campaign.update_rules()
    campaign.buy("Sid", "Arts (music, dance)")
    assert campaign.balance("Sid") == 10


def test_the_samples_are_sound_and_lived_in():
    samples = {game: Table(demo.sample(game).path) for game in demo.sample_games()}
    coterie = samples["future-imperfect"]
    kinds = {line.kind for line in coterie.log(audit=True)}
    assert (len(coterie.snapshot().heroes), len(coterie.snapshot().arcs)) == (5, 7)
    assert kinds >= {"grant", "undo", "amend"}
    assert samples["chaos"].snapshot().rules.book.name == "Chaos Fantasy System"
    assert [hero.level for hero in samples["5e"].party().heroes] == [4, 4, 4]
    assert [sample.problems() for sample in samples.values()] == [[], [], []]


def test_our_readings_can_be_read_otherwise(campaign):
    campaign.grant("Sid", "Dexterity 3d6", "Acuity d10", "Driving 1")
    campaign.add_hero("Nova", ranks="skills=5,edges=4,race=3,psi=2,traits=1")
    assert ask("odds Sid Driving --trait Acuity")["dice"] == "2d10"

    campaign.set_rule("dice.pool", "own_training + level")
    campaign.set_rule("creation.spend_all", "true")

    assert ask("odds Sid Driving --trait Acuity")["dice"] == "4d10"
    with refused(campaign, "43 skill points", "Spend them first"):
        campaign.finish_hero("Nova")

"""Starting the live table, and showing players their links."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from tracker.campaign.links import PORT, Link, Links
from tracker.model.errors import Field, Misuse
from tracker.model.heroes import Hero
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.dialogs.fields import TextField, TickField
from tracker.tui.dialogs.form import Form
from tracker.tui.dialogs.question import Question
from tracker.tui.text import Lines, Tone, literal
from tracker.tui.widgets.controls import PlainButton
from tracker.web.qr import qr_lines
from tracker.web.server import TableServer

HIGHEST_PORT = 65_535
LOOK_FOR_PLAYERS = 0.5
"""Seconds between looks at who is connected."""


def open_table(app: TrackerApp) -> "ServeForm | None":
    if app.server is None:
        return ServeForm(app)
    app.open_dialog(LinksDialog(app.server))
    return None


class ServeForm(Form[int]):
    def __init__(self, app: TrackerApp) -> None:
        self._lan = TickField("Local network", hint="let phones on this Wi-Fi connect")
        self._self_service = TickField("Self-service", hint="let players buy what the rules price")
        self._port = TextField("Port", str(PORT), remedy=Field.PORT, rare=True)
        self._url = TextField("Address", hint="for links, behind a proxy or tunnel", rare=True)
        fields = [self._lan, self._self_service, self._port, self._url]
        super().__init__(app, "Start the live table", fields, "Start")

    def preview(self) -> int:
        port = self._port.value
        if not (port.isdecimal() and len(port) <= 5 and int(port) <= HIGHEST_PORT):
            raise Misuse(f"A port is a whole number up to {HIGHEST_PORT}, such as {PORT}.")
        return int(port)

    def describe(self, shown: int) -> Lines:
        if self._lan.value:
            risk = "Anyone on this network can connect, and plain HTTP does not hide the links."
            return [literal(risk, Tone.WARNING)]
        return [literal("Only this computer can connect. For phones, tick Local network.")]

    def submit(self, shown: int) -> None:
        server = TableServer(
            self.app.state.writer.path,
            port=shown,
            lan=self._lan.value,
            url=self._url.value,
            self_service=self._self_service.value,
        )
        self.app.server = server.start()
        self.close()
        self.app.redraw()
        self.app.open_dialog(LinksDialog(server))


class LinksDialog(Dialog[None]):
    """The chosen hero's link, which is made when it is first shown."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", show=False),
        Binding("r", "renew", show=False),
        Binding("x", "revoke", show=False),
        Binding("s", "stop", show=False),
    ]
    BUTTONS = ("copy", "renew", "revoke", "stop")

    def __init__(self, server: TableServer) -> None:
        super().__init__("The live table")
        self._server = server
        self._links = Links(self.app.state.now)
        self._heroes: list[Hero] = []
        self._connected: set[int] = set()
        self._revoked: set[int] = set()
        self._link: Link | None = None
        self._list = OptionList(compact=True)
        self._about = Static()
        self._code = Static(id="code")
        self._url = Static()
        self.show_hints(
            ("c", "copy"), ("r", "renew"), ("x", "revoke"), ("s", "stop"), ("esc", "keep serving")
        )

    def compose(self) -> ComposeResult:
        with self.frame:
            with HorizontalGroup():
                with VerticalGroup(id="beside"):
                    yield self._list
                    yield self._about
                yield self._code
            yield self._url
            with HorizontalGroup(classes="buttons"):
                for name in self.BUTTONS:
                    yield PlainButton(literal(name.capitalize()), id=name)

    def on_mount(self) -> None:
        self.redraw()
        self.set_interval(LOOK_FOR_PLAYERS, self.redraw)

    @property
    def _hero(self) -> Hero | None:
        place = self._list.highlighted
        return None if place is None else self._heroes[place]

    def redraw(self) -> None:
        heroes = sorted(self.app.state.now.heroes.values(), key=lambda hero: hero.retired)
        connected = self._server.connected()
        if (heroes, connected) == (self._heroes, self._connected):
            return
        chosen = self._hero.id if self._hero else self.app.state.hero_id
        self._heroes = heroes
        self._connected = connected
        self._list.set_options(map(self._line, heroes))
        places = {hero.id: place for place, hero in enumerate(heroes)}
        self._list.highlighted = places.get(chosen, 0) if heroes else None
        self._show_link()

    def _line(self, hero: Hero) -> Content:
        if hero.id in self._connected:
            return literal(f"● {hero.name}") + literal("  connected", Tone.QUIET)
        return literal(f"○ {hero.name}")

    def on_option_list_option_highlighted(self) -> None:
        self._show_link()

    def _show_link(self) -> None:
        hero = self._hero
        self._link = None
        if hero and hero.id not in self._revoked:
            with self.app.reporting_errors():
                self._link = self._links.link(self.app.state.now, hero)
        self._code.display = self._link is not None
        if self._link is None:
            self._url.update("")
            self._about.update(literal("There is no link. Renew makes one."))
            return
        self._code.update(literal("\n".join(qr_lines(self._link.url))))
        self._url.update(literal(self._link.url))
        about = f"Whoever has this link acts as {self._link.hero}'s player. Show it to them alone."
        self._about.update(literal(about, Tone.MUTED))

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.run_action(str(event.button.id))

    def action_copy(self) -> None:
        if self._link:
            self.app.copy_to_clipboard(self._link.url)
            self.app.tell(f"{self._link.hero}'s link is copied, if your terminal allows that.")

    def action_renew(self) -> None:
        self._end_link("Renew")

    def action_revoke(self) -> None:
        if self._link:
            self._end_link("Revoke")

    def _end_link(self, verb: str) -> None:
        hero = self._hero
        if hero is None:
            return

        def answered(answer: str) -> None:
            if answer == "Renew":
                self._links.link(self.app.state.now, hero, renew=True)
                self._revoked.discard(hero.id)
            elif answer == "Revoke":
                self._links.revoke(self.app.state.now, hero)
                self._revoked.add(hero.id)
            self._show_link()

        warning = literal("The old link stops working at once, and for good.")
        question = Question(f"{verb} {hero.name}'s link", [warning], ["Leave it", verb])
        self.app.open_dialog(question, answered)

    def action_stop(self) -> None:
        self.action_close()
        self.app.stop_serving()

"""The chat's footer. Textual's own rebuilds its widgets for each change, which holds up typing."""

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from assistant.tui.widgets import literal


class KeyLine(Widget):
    """The keys that apply now. A click on one presses it."""

    DEFAULT_CSS = """
    KeyLine {
        dock: bottom; height: 1; color: $footer-foreground; background: $footer-background;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    """
    ALLOW_SELECT = False
    auto_links = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.refresh())

    def render(self) -> Content:
        bindings = (active.binding for active in self.screen.active_bindings.values())
        palette = self.app.COMMAND_PALETTE_BINDING
        shown = (binding for binding in bindings if binding.show or binding.key == palette)
        return Content("  ").join(
            (
                literal(self.app.get_key_display(binding), "bold $footer-key-foreground")
                + literal(f" {binding.description}")
            ).stylize(Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"}))
            for binding in shown
        )

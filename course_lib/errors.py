"""An error whose message says it all."""


class PlainError(ValueError):
    def _render_traceback_(self) -> list[str]:
        """A notebook shows just the message, with no lines of the library's code."""
        return [str(self)]

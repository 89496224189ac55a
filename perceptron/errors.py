"""The errors that are reported to the user as one line, not as a traceback."""


class InputError(ValueError):
    """Input that cannot be used. `field` names the setting at fault."""

    def __init__(self, message: str, field: str = "data") -> None:
        super().__init__(message)
        self.field = field


class PublishError(Exception):
    """The site could not be built or served."""


def quoted(text: str) -> str:
    """The user's text, short and on one line, for use in a message."""
    line = "".join(c if c.isprintable() else " " for c in text[:41])
    return f"“{line[:40]}…”" if len(line) > 40 else f"“{line}”"

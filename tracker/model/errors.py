"""The three ways in which something asked of the tracker can fail."""


class TrackerError(Exception):
    """A failure whose message is fit to show as it is."""

    status = 1

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Refusal(TrackerError):
    """The rules say no, or a check failed."""


class Misuse(TrackerError):
    """The request itself makes no sense."""

    status = 2

    def __init__(self, message: str) -> None:
        super().__init__("usage", message)


class FileError(TrackerError):
    """A file cannot be used."""

    status = 3

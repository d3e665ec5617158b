"""The one error that a damaged file can raise."""


class BifError(ValueError):
    """A BIF file cannot be read. `line` counts from 1."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}"

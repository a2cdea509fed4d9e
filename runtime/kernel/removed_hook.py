"""How a save names a handler that was turned off, so that it is found again after an edit."""

from msgspec import Struct


class RemovedHook(Struct, array_like=True):
    """The `place`th of a mod's handlers with this label and topic. `codes` has a digest of each one's code.

    A save of format 1 has no digests, and counts the place within `file`.
    """

    mod: str
    label: str
    topic: str
    place: int
    codes: list[str]
    file: str | None = None

    def find(self, codes: list[str], files: list[str]) -> tuple[int | None, bool]:
        """Its place among the handlers that there are now, or None; and whether that is certain."""
        if self.file is not None:
            in_file = [place for place, file in enumerate(files) if file == self.file] or list(range(len(files)))
            return (in_file[self.place] if self.place < len(in_file) else None), True
        own = self.codes[self.place]
        if self.codes.count(own) == codes.count(own):
            return [place for place, code in enumerate(codes) if code == own][self.codes[: self.place].count(own)], True
        if own in codes:
            return codes.index(own), False
        edited = [place for place, code in enumerate(self.codes) if code not in codes]
        new = [place for place, code in enumerate(codes) if code not in self.codes]
        if len(new) == len(edited):
            return new[edited.index(self.place)], len(new) == 1
        return None, not new

"""Text that stays data: a template and the values for its gaps."""


class Template(str):
    """Text that the engine says, with named gaps. Call it to fill them; one with no gaps is used as it is."""

    __slots__ = ()

    def __call__(self, **gaps: object) -> str:
        message = Message(self.format_map(gaps))
        message.template, message.gaps = self, gaps
        return message


class Message(str):
    """A filled template. As a string it is the source language; a front end can render it in another.

    To tell one reason from another, compare `template` by identity, never the words.
    """

    __slots__ = ("gaps", "template")
    template: Template
    gaps: dict[str, object]

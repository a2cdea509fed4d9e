"""The messages of JSON-RPC 2.0, one to a line."""

import codecs
import re
from typing import Any, BinaryIO, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from ...limits import MIB
from ...systems.people.api import PersonApi
from . import messages as say

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, INTERNAL_ERROR = -32700, -32600, -32601, -32602, -32603
GAME_ERROR = -32000
LONGEST_LINE = 16 * MIB
# JSON allows these inside a string, but some readers of lines would end the line there.
_LINE_BREAKS = [(mark.encode(), f"\\u{ord(mark):04x}".encode()) for mark in "\x85\u2028\u2029"]
_CALL_ID = re.compile(rb'"id"\s*:\s*"(host-\d+)"')

Id = int | float | str | None


class RpcError(Exception):
    """An error object. For a message that could not be read: its `id`, and the call to the host that it `answers`."""

    def __init__(self, code: int, message: str, data: Any = None, id: Id = None, answers: Id = None) -> None:
        super().__init__(message)
        self.code, self.data, self.id, self.answers = code, data, id, answers


class Incoming(Struct, gc=False):
    """A request, a notification if it has no `id`, or the host's reply if it has no `method`."""

    jsonrpc: Literal["2.0"]
    id: Id | UnsetType = UNSET
    method: str | None = None
    params: list[Any] | dict[str, Any] | None = None
    result: Any = UNSET
    error: dict[str, Any] | None = None


class Success(Struct, tag_field="jsonrpc", tag="2.0", gc=False):
    id: Id
    result: Any


def failure(id: Id, error: RpcError) -> bytes:
    data = {} if error.data is None else {"data": error.data}
    return encode({"jsonrpc": "2.0", "id": id, "error": {"code": error.code, "message": str(error), **data}})


Received = Incoming | RpcError | list[Incoming | RpcError]


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bool):  # as the key of a Lua table
        return str(value).lower()
    if isinstance(value, dict):
        return dict(value)
    if isinstance(value, PersonApi):
        return {"id": value.id, "name": value.name}
    return value.item()  # a NumPy number


encode = msgspec.json.Encoder(enc_hook=_plain).encode
_decode = msgspec.json.Decoder(Incoming).decode


class Connection:
    """The two streams. Notifications are held until the next `send`, so that they and their reply are one write."""

    def __init__(self, reader: BinaryIO, writer: BinaryIO) -> None:
        self._reader, self._writer = reader, writer
        self._unsent = bytearray()

    def receive(self) -> Received | None:
        """The next message or batch, or None once the input has ended."""
        while line := self._reader.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE and not line.endswith(b"\n"):
                answers = _call_named(line)
                while line and not line.endswith(b"\n"):
                    line = self._reader.readline(MIB)
                    answers = answers or _call_named(line)
                return RpcError(INVALID_REQUEST, say.TOO_LARGE(mib=LONGEST_LINE // MIB), answers=answers)
            try:
                return _decode(line)
            except (ValueError, msgspec.DecodeError, RecursionError):
                if line := line.removeprefix(codecs.BOM_UTF8).strip():  # .NET's writers start with that mark
                    return _read_leniently(line)
        return None

    def notify(self, method: str, params: Any) -> None:
        self._unsent += encode({"jsonrpc": "2.0", "method": method, "params": params}) + b"\n"

    def send(self, message: bytes | None) -> None:
        """Write the notifications that are held, and then this."""
        data = message + b"\n" if message else b""
        if self._unsent:
            data, self._unsent = bytes(self._unsent + data), bytearray()
        if not data.isascii():
            for mark, escaped in _LINE_BREAKS:
                data = data.replace(mark, escaped)
        self._writer.write(data)
        self._writer.flush()


def _read_leniently(line: bytes) -> Received:
    """A batch, or else what is wrong with the line."""
    try:
        value = msgspec.json.decode(line)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        return RpcError(PARSE_ERROR, say.NOT_JSON(cause=error), answers=_call_named(line))
    if not isinstance(value, list):
        return _checked(value)
    return [*map(_checked, value)] or RpcError(INVALID_REQUEST, say.NOT_A_REQUEST(cause=say.EMPTY_BATCH))


def _checked(value: Any) -> Incoming | RpcError:
    try:
        return msgspec.convert(value, Incoming)
    except msgspec.ValidationError as error:
        id = value.get("id") if isinstance(value, dict) else None
        id = id if type(id) in (int, float, str) else None
        answers = None if id is None or "method" in value else id
        return RpcError(INVALID_REQUEST, say.NOT_A_REQUEST(cause=error), id=id, answers=answers)


def _call_named(line: bytes) -> str | None:
    """The call to the host that an unreadable line seems to answer."""
    found = _CALL_ID.search(line)
    return found[1].decode() if found else None

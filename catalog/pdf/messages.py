"""What passes between a process and its child that reads PDFs. It is never pickled: a file may subvert the child."""

from typing import IO, Literal, TypeVar

import msgspec

M = TypeVar("M", bound=msgspec.Struct)
Wanted = Literal["layout", "picture", "words"]


class Request(msgspec.Struct):
    wanted: Wanted
    path: bytes
    page: int
    seconds: float
    content: bytes = b""  # in place of a path, for a file that must not reach the disk


class Answer(msgspec.Struct):
    content: bytes = b""
    fault: str = ""
    is_last: bool = False  # the child is not to be trusted with another file


def send(pipe: IO[bytes], message: Request | Answer) -> None:
    content = msgspec.msgpack.encode(message)
    pipe.write(len(content).to_bytes(4))
    pipe.write(content)
    pipe.flush()


def receive(pipe: IO[bytes], kind: type[M]) -> M | None:
    """None if the other process has ended."""
    try:
        return msgspec.msgpack.decode(pipe.read(int.from_bytes(pipe.read(4))), type=kind)
    except msgspec.DecodeError:
        return None

"""Waitress, set up so that no number of slow clients keeps the others waiting.

By itself it never closes a connection whose client has stopped reading, and accepts nobody once it has its fill.
"""

import os
import socket
import time
from contextlib import suppress
from typing import Any, ClassVar
from weakref import WeakSet
from wsgiref.types import WSGIApplication

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import WSGITask

from catalog.web.addresses import path_of
from catalog.web.manuscript_uploads import MAX_MANUSCRIPT_SIZE, MAX_MANUSCRIPTS
from catalog.web.middleware.request_limits import MAX_FORM_SIZE
from catalog.web.views.download_limit import MAX_DOWNLOADS

MAX_CONNECTIONS = 300
MAX_STALLED_SECONDS = 60
# How far an export is written ahead of its reader. More than any static file, so that only downloads wait.
MAX_BYTES_AHEAD = 4 * 1024 * 1024

_THREADS_FOR_PAGES = 8
_SECONDS_TO_SEND_A_REQUEST = 0.5  # before which a new connection does not have to give way
_FILES_A_CONNECTION = 3  # its socket, and what it has sent or not yet read
_UNSENT_BYTES = 128 * 1024
_BYTES_OF_A_MANUSCRIPT = MAX_MANUSCRIPT_SIZE + MAX_FORM_SIZE


class _Parser(HTTPRequestParser):
    """Waitress puts a large body into a file without a name. A few manuscripts at a time are spared even that."""

    manuscripts: ClassVar[WeakSet["_Parser"]] = WeakSet()

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None and self.path == path_of("audit") and len(self.manuscripts) < MAX_MANUSCRIPTS:
            self.manuscripts.add(self)
            self.body_rcv.buf.overflow = _BYTES_OF_A_MANUSCRIPT

    def close(self) -> None:
        self.manuscripts.discard(self)
        super().close()


class _Task(WSGITask):
    def start(self) -> None:
        """The same goes for a long report."""
        super().start()
        if self.request in _Parser.manuscripts:
            self.channel.outbufs[-1].overflow = _BYTES_OF_A_MANUSCRIPT

    def finish(self) -> None:
        """A client that sends further requests without reading the answers would have a thread wait for it."""
        super().finish()
        with self.channel.requests_lock:
            if len(self.channel.requests) > 1 and self.channel.total_outbufs_len:
                self.close_on_finish = True


class _Channel(HTTPChannel):
    parser_class = _Parser
    task_class = _Task

    def disconnect(self) -> None:
        """Waitress acts on `will_close` only once the socket can be written to, which the shutdown brings about."""
        self.will_close = True
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)


class _Server(TcpWSGIServer):
    channel_class = _Channel

    def maintenance(self, now: float) -> None:
        super().maintenance(now)
        for channel in self.active_channels.values():
            if channel.total_outbufs_len and channel.last_activity < now - MAX_STALLED_SECONDS:
                self.logger.warning(
                    "%s has read nothing for %s s, and is cut off", channel.addr[0], MAX_STALLED_SECONDS
                )
                channel.disconnect()

    def readable(self) -> bool:
        """Whether to accept a connection. If there is no room, the one that has been silent longest gives way."""
        if len(self.active_channels) < _connection_limit():
            return super().readable()
        super().readable()  # for its maintenance
        latest = time.time() - _SECONDS_TO_SEND_A_REQUEST
        if idle := [
            each for each in self.active_channels.values() if not each.requests and each.creation_time < latest
        ]:
            min(idle, key=lambda each: each.last_activity).disconnect()
        return False

    def set_socket_options(self, connection: socket.socket) -> None:
        """With the megabytes that the system would buffer, a slow reader would look like a stalled one."""
        super().set_socket_options(connection)
        with suppress(AttributeError, OSError):  # not every system has it
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)


def create_server(application: WSGIApplication, listener: socket.socket, **options: Any) -> TcpWSGIServer:
    return _Server(
        application,
        _sock=listener,
        bind_socket=False,
        sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
        sockets=[listener],
        ident="Claimbook",
        threads=_THREADS_FOR_PAGES + MAX_DOWNLOADS,
        connection_limit=2 * MAX_CONNECTIONS,  # never reached
        outbuf_high_watermark=MAX_BYTES_AHEAD,
        cleanup_interval=1,
        asyncore_use_poll=True,  # select() fails beyond 1,024 open files
        **options,
    )


def _connection_limit() -> int:
    open_files = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else 0
    return min(MAX_CONNECTIONS, open_files // _FILES_A_CONNECTION) if open_files > 0 else MAX_CONNECTIONS

"""A distant server on this machine: a loopback proxy with a delay and a cap on its speed."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

HOST = "127.0.0.1"
PACKET = 8192  # bytes passed on at once


@dataclass
class Link:
    """It starts with no delay and no cap. Each direction's cap is shared by all connections."""

    target: int
    port: int = 0
    round_trip: float = 0.0  # seconds
    bits_per_second: float = float("inf")
    _busy_until: dict[str, float] = field(default_factory=lambda: {"up": 0.0, "down": 0.0})

    def arrival(self, way: str, size: int, now: float) -> float:
        """When bytes sent now come out: they queue for the wire, then travel."""
        self._busy_until[way] = max(now, self._busy_until[way]) + 8 * size / self.bits_per_second
        return self._busy_until[way] + self.round_trip / 2

    async def _carry(
        self, way: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        queue: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while (packet := await queue.get())[1]:
                await asyncio.sleep(packet[0] - time.monotonic())
                if not writer.is_closing():
                    writer.write(packet[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(PACKET):
                queue.put_nowait((self.arrival(way, len(data), time.monotonic()), data))
        queue.put_nowait((0, b""))
        await delivering

    async def connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(HOST, self.target)
            await asyncio.gather(
                self._carry("up", reader, far_writer), self._carry("down", far_reader, writer)
            )


@contextmanager
def proxy(target: int) -> Iterator[Link]:
    """Pass a free port on to the `target` port."""
    link, ready, done = Link(target), threading.Event(), threading.Event()

    async def serve() -> None:
        server = await asyncio.start_server(link.connect, HOST, 0)
        link.port = server.sockets[0].getsockname()[1]
        ready.set()
        await asyncio.to_thread(done.wait)
        server.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    ready.wait(10)
    try:
        yield link
    finally:
        done.set()
        thread.join()

"""A relay between a browser and the server, that delays, cuts and counts what passes."""

import asyncio
import threading
import time
from contextlib import suppress

from benchmarks.rig.server import LOOPBACK


class Relay:
    """`delay` is in seconds, each way. While `deaf`, requests arrive and their answers are lost."""

    def __init__(self, server_port: int, delay: float = 0.05) -> None:
        self._server_port, self.delay = server_port, delay
        self.deaf, self.received_bytes, self.sent_bytes = False, 0, 0
        self._is_cut = False
        self._open: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._connect, LOOPBACK, 0)
        self._listener = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.url = f"http://{LOOPBACK}:{self._listener.sockets[0].getsockname()[1]}/"

    def cut(self) -> None:
        """Breaks every connection, and each new one until `restore`."""

        async def drop_all() -> None:
            for writer in list(self._open):
                writer.transport.abort()

        self._is_cut = True
        asyncio.run_coroutine_threadsafe(drop_all(), self._loop).result()

    def restore(self) -> None:
        self._is_cut = self.deaf = False

    def close(self) -> None:
        self.cut()
        self._loop.call_soon_threadsafe(self._listener.close)

    async def _connect(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        writers = {to_phone}
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection(LOOPBACK, self._server_port)
            writers.add(to_server)
            self._open |= writers
            if not self._is_cut:
                await asyncio.gather(
                    self._carry(from_phone, to_server, False), self._carry(from_server, to_phone, True)
                )
        self._open -= writers
        for writer in writers:
            writer.transport.abort()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, is_answer: bool) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            with suppress(OSError):
                while (packet := await on_the_way.get())[1]:
                    await asyncio.sleep(packet[0] - time.monotonic())
                    writer.write(packet[1])
                    await writer.drain()
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                self.received_bytes += len(data) * is_answer
                self.sent_bytes += len(data) * (not is_answer)
                if not (is_answer and self.deaf):
                    on_the_way.put_nowait((time.monotonic() + self.delay, data))
        on_the_way.put_nowait((0, b""))
        await delivering

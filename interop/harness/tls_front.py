"""Ends TLS in front of a plain port, since tinyproxy has none: `tls_front.py HOST PORT PLAIN-PORT CERTIFICATE KEY`."""

import asyncio
import ssl
import sys
from contextlib import closing, suppress


async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()


async def main(host: str, port: str, plain_port: str, certificate: str, key: str) -> None:
    async def accept(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection(host, plain_port)
        await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    await (await asyncio.start_server(accept, host, port, ssl=context)).serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

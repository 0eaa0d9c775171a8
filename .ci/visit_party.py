"""Starts an installed `kortkamp party`, loads all that both pages name, and takes a seat."""

import asyncio
import re
import subprocess
import sys

import aiohttp
from yarl import URL


async def load(web: aiohttp.ClientSession, address: str) -> None:
    names = [""]
    for name in names:
        async with web.get(address + name, raise_for_status=True) as answer:
            named = re.findall(r'"(?:\./)?(\w+\.(?:js|css|json|svg))"', await answer.text())
        names += [one for one in dict.fromkeys(named) if one not in names]
    assert "words.json" in names, names
    print("served:", *names)


async def visit(join: str, table: str) -> None:
    async with asyncio.timeout(30), aiohttp.ClientSession() as web:
        await load(web, join)
        await load(web, table)
        socket = await web.ws_connect(join + "socket", origin=str(URL(join).origin()))
        await socket.send_json({"name": "Anna"})
        while '"Play"' not in await socket.receive_str():
            pass


flags = ["--host", "127.0.0.1", "--http-port", "0", "--no-browser", "--no-usb"]
with subprocess.Popen([sys.argv[1], "party", *flags], stdout=subprocess.PIPE, text=True) as party:
    try:
        assert party.stdout
        asyncio.run(visit(*(party.stdout.readline().split()[1] for _ in range(2))))
    finally:
        party.terminate()
sys.exit(party.returncode)

"""Starts an installed `kortkamp party`, loads all that both pages name, and takes a seat."""

import asyncio
import posixpath
import re
import subprocess
import sys

import aiohttp
from yarl import URL

_IMPORT = re.compile(r'from "(\.[\w./]+)"')
_FILE = re.compile(r'"(\w[\w/]*\.(?:js|css|json|svg))"')


async def load(web: aiohttp.ClientSession, address: str) -> None:
    names = [""]
    for name in names:
        async with web.get(address + name, raise_for_status=True) as answer:
            text = await answer.text()
        # An import is named from its own file, and all else from the page.
        named = [posixpath.normpath(posixpath.join(name, "..", one)) for one in _IMPORT.findall(text)]
        named += _FILE.findall(text)
        names += [one for one in dict.fromkeys(named) if one not in names]
    assert {"words.json", "common/art.svg"} <= set(names), names
    print("served:", *names)


async def visit(join: str, table: str) -> None:
    async with asyncio.timeout(30), aiohttp.ClientSession() as web:
        await load(web, join)
        await load(web, table)
        socket = await web.ws_connect(join + "socket", origin=str(URL(join).origin()))
        await socket.send_json({"name": "Anna", "token": "0" * 32})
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

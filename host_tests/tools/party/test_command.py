import asyncio
import errno
import os
import signal
import socket
import time
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import aiohttp
import psutil
import pytest
import wakepy
from aiohttp import web

from host_tests.thorough import sample
from host_tests.tools.party.command import QUIETLY, party
from kortkamp_tools.cli import main
from kortkamp_tools.commands.party import choose_address
from kortkamp_tools.party.server import Server


def adapters(monkeypatch, down=(), **addresses):
    """An address may be followed by its adapter's hardware address, or by `tunnel` for none."""
    found = {}
    for name, (address, hardware, *_) in (
        (name, f"{one} 3c:22:fb:01:02:03".split()) for name, one in addresses.items()
    ):
        found[name] = [SimpleNamespace(family=socket.AF_INET, address=address, netmask="255.255.255.0")]
        found[name] += [SimpleNamespace(family=psutil.AF_LINK, address=hardware)] * (hardware != "tunnel")
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name not in down) for name in found}
    )


def test_it_prints_the_address_serves_the_page_and_ends_cleanly(tmp_path):
    record = tmp_path / "evening.jsonl"
    with party("--record", str(record)) as running:
        port = int(running.join.split(":")[2].split("/")[0])
        with socket.create_connection(("127.0.0.1", port)) as stranger:
            stranger.sendall(b"\x16\x03\x01 a browser that tries https first\r\n\r\n")
            stranger.recv(100)
        assert b"phone/main.js" in build_opener(ProxyHandler({})).open(running.join).read()
    assert running.errors == f"kortkamp: no match began, so {record} was not written\n"
    assert running.process.returncode == 0


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert main(["party", *QUIETLY, "--http-port", str(port)]) == 1
    assert f"port {port} is busy" in capsys.readouterr().err


@pytest.mark.parametrize(
    "wrong", [["--http-port", "70000"], ["--http-port", "x"], ["--host", "my laptop"], ["--host", ""]]
)
def test_a_wrong_call_names_its_flag(wrong, capsys):
    assert main(["party", *QUIETLY, *wrong]) == 2
    assert wrong[0] in capsys.readouterr().err


def test_an_address_that_is_not_the_laptops_is_named(monkeypatch, capsys):
    async def start(site):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(web.TCPSite, "start", start)
    assert main(["party", *QUIETLY]) == 1
    assert "127.0.0.1 is not an address of this laptop" in capsys.readouterr().err


def test_an_earlier_evening_is_not_written_over(tmp_path, capsys):
    record = tmp_path / "evening.jsonl"
    record.write_text("last week")
    assert main(["party", *QUIETLY, "--record", str(record)]) == 1
    assert "there already" in capsys.readouterr().err and record.read_text() == "last week"


def test_the_wifi_is_chosen_before_other_adapters(monkeypatch, capsys):
    adapters(
        monkeypatch,
        ["eth1"],
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="10.0.0.4",
        eth1="10.1.0.4",
        wlan0="192.168.1.20",
    )
    assert choose_address(None) == ("192.168.1.20", ["192.168.1.20", "10.0.0.4", "172.17.0.1"])
    assert "choose 10.0.0.4 or 172.17.0.1 on the table's page" in capsys.readouterr().err
    assert choose_address("0.0.0.0", earlier="10.0.0.4") == (
        "0.0.0.0",
        ["10.0.0.4", "192.168.1.20", "172.17.0.1"],
    )
    assert choose_address(" localhost") == ("127.0.0.1", ["127.0.0.1"])


def test_with_no_network_it_says_so_and_stays_on_the_laptop(monkeypatch, capsys):
    adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4", en0="192.0.0.2")
    assert choose_address(None) == ("127.0.0.1", ["127.0.0.1"])
    assert "there is no network" in capsys.readouterr().err


@pytest.mark.parametrize(
    "elsewhere",
    [
        "192.168.56.1",
        "10.0.0.1 0A-00-27-00-00-0C",
        "10.0.0.1 00-15-5D-01-02-03",
        "10.8.0.2 tunnel",
        "100.101.1.1",
    ],
    ids=["VirtualBox's network", "VirtualBox's adapter", "Hyper-V", "a VPN", "Tailscale"],
)
def test_the_real_network_is_chosen_whatever_windows_calls_the_others(elsewhere, monkeypatch):
    adapters(monkeypatch, **{"Ethernet 2": elsewhere, "Ethernet 3": "192.168.68.20"})
    assert choose_address(None)[1] == ["192.168.68.20", elsewhere.split()[0]]


def test_the_laptop_is_kept_awake_for_as_long_as_the_party_runs(monkeypatch):
    happened = []

    @contextmanager
    def presenting(**options):
        happened.append("awake")
        yield SimpleNamespace(active=True)
        happened.append("may sleep")

    async def play(server):
        happened.append("played")
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    monkeypatch.setattr(Server, "play", play)
    assert main(["party", *QUIETLY, "--http-port", "0"]) == 0
    assert happened == ["awake", "played", "may sleep"]


def take_a_seat(running, **hello):
    """The first answer."""

    async def visit():
        async with aiohttp.ClientSession() as web:
            origin = running.join.rsplit("/", 2)[0]
            socket = await web.ws_connect(running.join + "socket", origin=origin)
            await socket.send_json({"token": "a" * 32} | hello)
            return await socket.receive_json()

    return asyncio.run(visit())


@pytest.mark.parametrize("stop", sample(["terminate", "kill"], ["kill"]))
def test_the_same_command_goes_on_with_the_evening_and_new_drops_it(stop, data_folder):
    with party() as first:
        assert take_a_seat(first, name="Anna") == {"welcome": "Anna"}
        (kept,) = data_folder.glob("evening-*.json")
        while b"Anna" not in kept.read_bytes():
            time.sleep(0.05)
        getattr(first.process, stop)()
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in (data_folder, *data_folder.glob("*.json"))} == {0}
    with party() as second:
        assert (second.join, second.table) == (first.join, first.table)
        assert take_a_seat(second) == {"welcome": "Anna"}
    with party("--new") as third:
        assert third.join.split("/")[3] != first.join.split("/")[3]
        assert take_a_seat(third) == {"refused": "freed"}


@pytest.mark.thorough
def test_an_evening_lapses_after_12_hours(data_folder):
    with party() as first:
        pass
    (kept,) = data_folder.glob("evening-*.json")
    os.utime(kept, (time.time() - 12 * 3600 - 60,) * 2)
    with party() as second:
        assert second.join.split("/")[3] != first.join.split("/")[3]


@pytest.mark.thorough
def test_two_parties_at_once_have_an_evening_each_and_a_taken_port_is_left():
    with party() as first, party() as second:
        assert first.join.split("/")[3] != second.join.split("/")[3]
    with socket.create_server(("127.0.0.1", int(first.join.split(":")[2].split("/")[0]))), party() as again:
        assert again.join != first.join and again.join.split("/")[3] == first.join.split("/")[3]


@pytest.mark.parametrize("content", sample(["", "[]", '{"format": 1, "guests": 7}'], [""]))
def test_a_damaged_evening_is_kept_aside(content, data_folder):
    data_folder.mkdir(parents=True)
    (data_folder / "evening-0-1.json").write_text(content)
    with party() as running:
        pass
    assert "is damaged" in running.errors and (data_folder / "evening-0-1.damaged-1").read_text() == content


def test_a_newer_releases_evening_is_left_alone(data_folder, capsys):
    data_folder.mkdir(parents=True)
    (data_folder / "evening-0-1.json").write_text('{"format": 2}')
    assert main(["party", *QUIETLY, "--http-port", "0"]) == 1 and "--new" in capsys.readouterr().err
    assert (data_folder / "evening-0-1.json").read_text() == '{"format": 2}'

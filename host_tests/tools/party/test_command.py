import errno
import socket
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from aiohttp import web

from host_tests.tools.party.command import QUIETLY, party
from kortkamp_tools.cli import main
from kortkamp_tools.commands.party import choose_address


def adapters(monkeypatch, down=(), **addresses):
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in addresses.items()}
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
        assert b"phone.js" in build_opener(ProxyHandler({})).open(running.join).read()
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
    assert choose_address(None) == ("192.168.1.20", "192.168.1.20")
    assert "--host with 10.0.0.4 or 172.17.0.1\n" in capsys.readouterr().err
    assert choose_address("0.0.0.0") == ("0.0.0.0", "192.168.1.20")
    assert choose_address(" localhost") == ("127.0.0.1", "127.0.0.1")


def test_with_no_network_it_says_so_and_stays_on_the_laptop(monkeypatch, capsys):
    adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    assert choose_address(None) == ("127.0.0.1", "127.0.0.1")
    assert "there is no network" in capsys.readouterr().err

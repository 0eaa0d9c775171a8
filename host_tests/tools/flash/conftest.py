import os

import psutil
import pytest
from serial.tools import list_ports

from host_tests.tools.flash.bench import FakeLaptop, release
from kortkamp_tools import build
from kortkamp_tools.build import checks
from kortkamp_tools.common.data_folder import FOLDER_VARIABLE
from kortkamp_tools.flash.laptop import Laptop


@pytest.fixture(autouse=True)
def nothing_real(monkeypatch, tmp_path):
    """No test may see this machine's ports, drives or copies, or reach beyond loopback."""

    def forbidden(*arguments, **options):
        pytest.fail("a test looked at the real ports or drives")

    monkeypatch.setattr(list_ports, "comports", forbidden)
    monkeypatch.setattr(psutil, "disk_partitions", forbidden)
    monkeypatch.setattr(Laptop, "download_site", FakeLaptop.download_site)
    monkeypatch.setattr(Laptop, "lock_file", lambda laptop: tmp_path.with_name(f"{tmp_path.name}.lock"))
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path.with_name(f"{tmp_path.name}.data")))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(os, "fsync", lambda file: None)  # only slow, in a temporary folder


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "drive_files", release)
    monkeypatch.setattr(checks, "check", lambda: None)  # the pretend release has no source
    return FakeLaptop(tmp_path)

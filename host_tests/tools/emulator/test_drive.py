import pytest

from kortkamp_tools.common.errors import Failure

pytest.importorskip("fatfs", reason="run `python3 tools/run.py test --emulator`")

from kortkamp_tools.emulator.drive import Drive  # noqa: E402

pytestmark = pytest.mark.emulator


def test_files_come_back_and_a_full_drive_changes_nothing():
    drive = Drive(memoryview(bytearray(2 << 20)))
    files = {"code.py": b"1", ".hidden": b"", "lib/a folder/Long name.mpy": bytes(range(256)) * 40}
    drive.write(files | {"gone.txt": "x"})
    drive.remove("gone.txt")
    assert drive.files() == files
    with pytest.raises(Failure, match="drive"):
        drive.write({"code.py": b"2", "big": bytes(2 << 20)})
    assert drive.files() == files
    for _ in range(30):  # more mounts than FatFs has volumes
        drive.write({"code.py": b"3"})
    assert drive.files()["code.py"] == b"3"

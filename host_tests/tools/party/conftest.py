import pytest

from kortkamp_tools.common.data_folder import FOLDER_VARIABLE


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "data"))
    return tmp_path / "data" / "party"

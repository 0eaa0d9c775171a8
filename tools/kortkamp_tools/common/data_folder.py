"""Where the laptop keeps what cannot be made again. The cache may be emptied at any time."""

import os
from pathlib import Path

import platformdirs

FOLDER_VARIABLE = "KORTKAMP_DATA_DIR"


def data_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_data_path("kortkamp", appauthor=False))

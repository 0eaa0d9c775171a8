"""`kortkamp party`: one ring of boards on USB and guests' phones, and the pages that they see."""

import kortkamp_tools.sim  # noqa: F401  # its displayio must be in place before the screens load

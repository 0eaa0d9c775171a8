"""settings.toml as people save it: the bytes, our entries, and the lines that cannot be used."""

TEXT = 'KORTKAMP_NAME = "Åse"\nCIRCUITPY_WIFI_SSID = "blåbær"\nKORTKAMP_LANG = "nb"\n'
WANTED = {"name": "Åse", "lang": "nb"}
PANEL = b"""KORTKAMP_DISPLAY_X_OFFSET = 02
KORTKAMP_DISPLAY_Y_OFFSET = "32"
KORTKAMP_DISPLAY_ORDER = 'BGR'
KORTKAMP_DISPLAY_INVERT = True
KORTKAMP_DISPLAY_ROTATION = 270
"""
WRONG = b"""KORTKAMP_NAME = "Ola
KORTKAMP_NAME = "a\\tb"
KORTKAMP_NAME = "\\u-001"
KORTKAMP_NAME = 'O'Hara'
KORTKAMP_NAME =
KORTKAMP_LANG = sv
KORTKAMP_DISPLAY_X_OFFSET = -1
KORTKAMP_NAVN = "Ola"
KORTKAMP_LANG nb
"""
LANGUAGE_WORDS = {
    "en": ("en", "EN", "English", "engelsk", "en-US"),
    "nb": ("nb", "no", "Norsk", "norwegian", "bokmål", "Bokma\u030al", "bokmaal", "bokmal", "nb_NO.UTF-8"),
}

SAMPLES = {
    "plain": (TEXT.encode(), WANTED, []),
    "empty": (b"", {}, []),
    "stock speed": (b"KORTKAMP_SPEED = Stock\nKORTKAMP_SPEED = 125", {"speed": "stock"}, [2]),
    "BOM and CRLF": (TEXT.replace("\n", "\r\n").encode("utf-8-sig"), WANTED, []),
    "CR": (TEXT.replace("\n", "\r").encode(), WANTED, []),
    "UTF-16": (TEXT.replace("\n", "\r\n").encode("utf-16"), WANTED, []),
    "UTF-16 big-endian, no BOM": (TEXT.encode("utf-16-be"), WANTED, []),
    "Latin-1": (TEXT.encode("latin-1"), WANTED, []),
    "single and no quotes": ("kortkamp_name='Åse' # me\n\tKortkamp_Lang = NB # x".encode(), WANTED, []),
    "curled quotes": ("KORTKAMP_NAME\u00a0= “Åse”\nKORTKAMP_LANG = «nb»".encode(), WANTED, []),
    "curled in Windows-1252": ("KORTKAMP_NAME = “Åse”\nKORTKAMP_LANG = ’nb’".encode("cp1252"), WANTED, []),
    "apostrophe in curled quotes": ("KORTKAMP_NAME = “D’Arcy” # “me”".encode(), {"name": "D'Arcy"}, []),
    "apostrophe in single ones": ("KORTKAMP_NAME = ‘D’Arcy’".encode(), {"name": "D'Arcy"}, []),
    "apostrophe last": ("KORTKAMP_NAME = „Lars’ #1“".encode(), {"name": "Lars' #1"}, []),
    "apostrophe in Windows-1252": ('KORTKAMP_NAME = "O’Neil"'.encode("cp1252"), {"name": "O'Neil"}, []),
    "both in Windows-1252": ("KORTKAMP_NAME = “D’Arcy”".encode("cp1252"), {"name": "D'Arcy"}, []),
    "ring apart": ("KORTKAMP_NAME = A\u030ase\n[table]\nKORTKAMP_LANG = no".encode(), WANTED, []),
    "language by name": ('KORTKAMP_LANG = "bokmål"\nKORTKAMP_LANG = BOKMÅL'.encode(), {"lang": "nb"}, []),
    "language in Latin-1": ("KORTKAMP_LANG = Norsk bokmål".encode("latin-1"), {"lang": "nb"}, []),
    "language by locale": (b'KORTKAMP_LANG = "en_GB.UTF-8"', {"lang": "en"}, []),
    "escapes": (b'KORTKAMP_NAME = "\\u00c5\\"#\\\\"', {"name": 'Å"#\\'}, []),
    "long name": ("KORTKAMP_NAME = Bjørnstjerne".encode(), {"name": "Bjørnstj"}, []),
    "commented out": (b'# KORTKAMP_NAME = "Ola"\nOTHER = "KORTKAMP_LANG=nb"', {}, []),
    "twice": (b"KORTKAMP_LANG=nb\nKORTKAMP_LANG=nb\nKORTKAMP_LANG=en", {"lang": "nb"}, [3]),
    "panel": (
        PANEL,
        {
            "display_x_offset": "2",
            "display_y_offset": "32",
            "display_order": "bgr",
            "display_invert": "true",
            "display_rotation": "270",
        },
        [],
    ),
    "wrong": (WRONG, {}, list(range(1, 10))),
    "not text": (bytes(range(255, -1, -1)), {}, []),
}

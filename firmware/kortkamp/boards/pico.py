"""The home-built handheld: a Pico or Pico 2, wired as in hardware/pico/ or on revision B's circuit board."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.boards.description import Board, Key, Panel, Pixels, Power, Speaker
from kortkamp.boards.picos import PICOS

if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from kortkamp.boards.parts import Parts

# Only on revision B. The Pico's own divider reads two AA cells, less about 0.1 V. The levels are estimates.
_POWER = Power("VOLTAGE_MONITOR", 3, (1950, 2150, 2350, 2600, 4000), switch_off="GP22", backlight="GP16")
_BACKLIGHT_HZ = const(20_000)  # above hearing, and slow enough for the transistor

BOARD = Board(
    name="pico",
    targets=PICOS,
    panel=Panel(
        160,
        128,
        16,
        "ST7735R",
        {"clock": "GP18", "data": "GP19", "select": "GP17", "command": "GP20", "reset": "GP21"},
    ),
    keys=(
        Key("b", "GP2"),
        Key("a", "GP3"),
        Key("start", "GP4"),
        Key("select", "GP5"),
        Key("right", "GP6"),
        Key("down", "GP7"),
        Key("up", "GP8"),
        Key("left", "GP9"),
    ),
    link=("GP0", "GP1"),  # busio.UART sets no pull, so the circuit holds GP1 high with a resistor
    fast_link=True,
    pixels=Pixels("GP28", 8, cap_ma=100),
    speaker=Speaker("GP15"),
    power=_POWER,
)


def _offset(config: dict[str, str]) -> tuple[int, int]:
    return int(config.get("display_x_offset", "0")), int(config.get("display_y_offset", "0"))


def _is_revision_b() -> bool:
    import board
    import digitalio
    import displayio

    displayio.release_displays()  # the last program's may hold the pin
    line = digitalio.DigitalInOut(getattr(board, _POWER.backlight))
    line.pull = digitalio.Pull.UP
    held_low = not line.value
    line.deinit()
    return held_low


def _display(config: dict[str, str], revision_b: bool) -> BusDisplay:
    import board

    from kortkamp.boards import st77xx

    # Modules that are sold as the same display differ, so settings.toml has the last word.
    flip = st77xx.FLIP_COLUMNS if config.get("display_rotation") == "270" else st77xx.FLIP_ROWS
    order = st77xx.BGR if config.get("display_order") == "bgr" else 0
    inverted = config.get("display_invert") == "true"
    return st77xx.display(
        BOARD.panel,
        st77xx.SWAP_AXES | flip | order,
        inverted,
        _offset(config),
        backlight_pin=getattr(board, _POWER.backlight) if revision_b else None,
        backlight_on_high=False,
        backlight_pwm_frequency=_BACKLIGHT_HZ,
    )


def screen(config: dict[str, str]) -> BusDisplay:
    return _display(config, _is_revision_b())


def make(config: dict[str, str]) -> Parts:
    from kortkamp.boards import common, st77xx_blocks

    revision_b = _is_revision_b()
    parts = common.connect(BOARD, _display(config, revision_b), config, revision_b)
    parts.send_block = st77xx_blocks.sender(parts.display, _offset(config))
    return parts

"""Writes a replay as an animated GIF, a frame at a time, so that a long one needs no more memory."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO, Protocol

from PIL import GifImagePlugin, Image, ImageChops, ImageOps

from kortkamp_tools.drawing.picture import TABLE, picture
from kortkamp_tools.sim.handheld import Handheld

_FRAME_MS = 80
_ROOM = (1100, 740)
_UNCHANGED = 255  # the transparent colour


class Show(Protocol):
    @property
    def boards(self) -> Sequence[Handheld]: ...

    @property
    def now(self) -> float: ...

    @property
    def length_ms(self) -> float: ...

    def run(self, duration_ms: float, /) -> None: ...


def _frames(show: Show, end_ms: float, speed: float) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, and how long it stays."""

    def state() -> object:
        return [(board.display, board.display.refreshes, board.pixels) for board in show.boards]

    while show.now < end_ms:
        image, shown, duration_ms = picture(show.boards, _ROOM), state(), 0
        while show.now < end_ms and state() == shown:
            show.run(_FRAME_MS * speed)
            duration_ms += _FRAME_MS
            # A screen is painted in pieces, and half a picture should not be the one that stays.
            for _ in range(10):
                if any(board.front.view.stale for board in show.boards):
                    show.run(_FRAME_MS * speed / 8)
                    duration_ms += _FRAME_MS // 8
        yield image, duration_ms


def write(show: Show, file: BinaryIO, end_ms: float, speed: float) -> None:
    """From where the show stands."""
    last: Image.Image | None = None
    for image, duration_ms in _frames(show, min(end_ms, show.length_ms), speed):
        if last is None:
            box = (0, 0, *image.size)
            piece = image.quantize(_UNCHANGED)
            file.writelines(GifImagePlugin.getheader(piece.copy(), info={"loop": 0})[0])
        else:
            if image.size != last.size:  # a later match has other seats
                image = ImageOps.pad(image, last.size, color=TABLE)
            red, green, blue = ImageChops.difference(image, last).split()
            change = ImageChops.lighter(ImageChops.lighter(red, green), blue)
            box = change.getbbox() or (0, 0, 1, 1)
            piece = image.crop(box).quantize(_UNCHANGED)
            piece.paste(_UNCHANGED, mask=change.crop(box).point(lambda value: 255 * (value == 0)))
        piece.putpalette(bytes(piece.getpalette() or []).ljust(3 * 256, b"\0"))
        options = {"duration": duration_ms, "disposal": 1, "include_color_table": True}
        if last is not None:
            options["transparency"] = _UNCHANGED
        file.writelines(GifImagePlugin.getdata(piece, box[:2], **options))
        last = image
    file.write(b";")

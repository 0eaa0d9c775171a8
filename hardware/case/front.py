"""The front shell, where it sits in the finished handheld."""

from collections.abc import Iterator

from manifold3d import CrossSection, Manifold

from hardware.cad.board import Board, Part
from hardware.case import body, caps, diffuser, sizes
from hardware.case.shapes import around, disc, grown, lettering, loft, middle, placed, prism, rectangle, union


def build(board: Board) -> Manifold:
    inside, joined = body.inside(board), sizes.CEILING + 0.1
    shell = body.block(board, sizes.SEAM, sizes.FAR) - prism(inside, 0, sizes.CEILING)
    shell -= prism(grown(inside, (sizes.WALL + sizes.LIP_GAP) / 2), 0, sizes.SEAM + sizes.LIP_HEIGHT + 0.2)
    shell += union(
        prism(grown(caps.outline(button), sizes.CAP_GAP + 1), caps.GUIDED_FROM, joined)
        for button in caps.buttons(board)
    )
    # A tube leads a paper clip to the reset button, and to nothing else.
    shell += placed(prism(disc(sizes.PINHOLE + 2), sizes.SWITCH_HEIGHT + 0.8, joined), board.named("RESET"))
    shell += union(_post(post) for post in body.posts(board))
    cuts = [*_face_openings(board), *body.wall_openings(board), diffuser.socket(board), *_engravings(board)]
    return shell - union(cuts)


def _post(post: Part) -> Manifold:
    column = prism(disc(sizes.POST), 0, sizes.CEILING + 0.1) - prism(disc(sizes.SCREW), -1, sizes.CEILING - 1)
    return (column - body.nut_slot(body.NUT_SEAT, -post.at[0])).translate((*post.at, 0))


def _face_openings(board: Board) -> Iterator[Manifold]:
    for button in caps.buttons(board):
        yield prism(grown(caps.outline(button), sizes.CAP_GAP), sizes.SWITCH_HEIGHT, sizes.FAR)
    yield placed(prism(disc(sizes.PINHOLE), 0, sizes.FAR), board.named("RESET"))
    width, height, thickness = sizes.COVER
    over_cover = sizes.CEILING + thickness
    pocket = prism(rectangle(width + 0.6, height + 0.6), sizes.CEILING - 0.1, over_cover)
    window = grown(rectangle(*sizes.PICTURE), sizes.WINDOW_MARGIN).translate(sizes.WINDOW_SHIFT)
    bevel = loft([(window, over_cover - 0.1), (grown(window, sizes.TOP - over_cover), sizes.TOP + 0.1)])
    yield placed(pocket + bevel, board.parts["DS1"])
    vent = prism(disc(1.5), sizes.CEILING - 0.1, sizes.FAR)
    for each in (vent, *(vent.translate((2.8, 0, 0)).rotate((0, 0, turn)) for turn in range(0, 360, 60))):
        yield each.translate((*middle(around(board.parts["BZ1"].body)), 0))


def _engravings(board: Board) -> Iterator[Manifold]:
    def engraved(shape: CrossSection, part: Part, x: float, y: float) -> Manifold:
        return prism(
            shape.translate((part.at[0] + x, part.at[1] + y)), sizes.TOP - sizes.ENGRAVING, sizes.FAR
        )

    for name in ("START", "SELECT"):
        yield engraved(lettering(name, 2.8), board.named(name), 0, -sizes.PILL_CAP[1] / 2 - 3)
    yield engraved(lettering("RESET", 2.4), board.named("RESET"), 0, -3.4)
    for jack in board.using("Jack"):
        for line, word in enumerate(jack.value.split()):
            yield engraved(lettering(word, 3), jack, 0, 1 - 4.2 * line)
    power = board.named("POWER")
    yield engraved(lettering("ON", 2.4), power, -3.4, 2.2)
    yield engraved(around([(0, -1.2), (0, 1.2), (2, 0)]), power, 0.2, 2.2)
    yield engraved(lettering("KORTKAMP", 3.2), board.parts["DS1"], 0, sizes.PICTURE[1] / 2 + 6)

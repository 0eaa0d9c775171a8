"""The case's parameters, in millimetres. z is 0 on the board's front, and grows towards the player."""

# The printer
WALL = 1.8
FACE = 2.0  # thickness of the front's face
FLOOR = 1.4  # of the back and the door
BOARD_GAP = 0.4
CAP_GAP = 0.25  # around a cap in its hole
LIP_GAP = 0.15  # between pieces that slide into each other
ENGRAVING = 0.6

# The shape
EDGE_RADIUS = 4.5  # of both shells' rims
CAP_PROUD = 1.6  # above the face
ROUND_CAP = 8.6
ARROW_CAP = (8.4, 7.2)
PILL_CAP = (9.0, 4.2)
FLANGE = 0.7  # keeps a cap in
LIP_HEIGHT = 1.4
POST = 6.4  # around each screw
PINHOLE = 1.8  # for a paper clip
DOOR_SLIDE = 2.4  # how far the door's hook reaches under the back

# The display: measure yours. The origin of its footprint is the middle of the picture.
PICTURE = (35.04, 28.03)
WINDOW_MARGIN = 1.2
WINDOW_SHIFT = (0.0, 0.0)
COVER = (44.0, 34.0, 1.0)  # the clear sheet over it
DISPLAY_STANDOFF = 4.6
DISPLAY_UNDERSIDE = 3.0  # the SD socket on the module's back
DISPLAY_THICKNESS = 4.2  # circuit board, tape and glass
PEG = 2.0  # square, in the display's 3.2 mm holes

# The other parts
HOLDER_HEIGHT = 16.5  # with cells in it
PICO_HEIGHT = 3.7  # at its USB socket and its button
BOOTSEL = (-3.5, -13.5)  # from the middle of the Pico, with its USB socket towards -y
SWITCH_HEIGHT = 1.5
SWITCH_TRAVEL = 0.25
JACK_AXIS = 2.5
JACK_NOSE = (8.5, 5.0)  # how far it reaches from the footprint's origin, and its diameter
KNOB_AXIS = 2.3  # of the power switch
AUDIO_PLUG = 9.0  # the diameter of its grip
USB_AXIS = 2.3  # from the board's back
USB_GRIP = 27.6  # from the middle of the Pico to the grip of a plug that is fully in
USB_PLUG = (11.0, 7.6)
SCREW, SCREW_HEAD, SCREW_LENGTH = 2.3, 4.2, 12.0  # M2, countersunk
NUT = (4.2, 1.8)  # across its flats, and its thickness

# The adapter's clip
CLIP_GRIPS = 1.6  # the thickness of the edge that it goes onto

BOARD = 1.6
CEILING = DISPLAY_STANDOFF + DISPLAY_THICKNESS + 0.2
TOP = CEILING + FACE
SEAM = JACK_AXIS  # so that the jacks' holes are open notches in both shells
BOTTOM = -BOARD - PICO_HEIGHT - 0.3 - FLOOR
DOOR_BOTTOM = -BOARD - HOLDER_HEIGHT - BOARD_GAP - FLOOR
FAR = 100.0  # beyond everything

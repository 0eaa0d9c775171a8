"""The case's parameters, in millimetres. z is 0 on the board's front, and grows towards the player."""

# The printer
WALL = 2.0
FACE = 1.8  # thickness of the front's face and of the back's floor
BOARD_GAP = 0.4
CAP_GAP = 0.25  # around a cap in its hole
LIP_GAP = 0.15  # between the shells' lips
ENGRAVING = 0.6

# The shape
EDGE_RADIUS = 4.0  # of the front's rim
BACK_TAPER = 9.0  # how far the back curves in; more than half its depth would need supports
CAP_PROUD = 2.0  # above the face
ROUND_CAP = 11.0
ARROW_CAP = (9.0, 8.2)
PILL_CAP = (10.0, 4.6)
FLANGE = 1.0  # keeps a cap in, and is as thick as it is wide
LIP_HEIGHT = 1.4
POST = 8.6  # around each screw

# The display: measure yours. The origin of its footprint is the middle of the picture.
PICTURE = (35.04, 28.03)
WINDOW_MARGIN = 1.0
WINDOW_SHIFT = (0.0, 0.0)
DISPLAY_STANDOFF = 4.0  # clears the SD socket on the module's back
DISPLAY_THICKNESS = 4.2  # circuit board, tape and glass

# The other parts
HOLDER_HEIGHT = 16.5  # with cells in it
SWITCH_HEIGHT = 4.3
SWITCH_TRAVEL = 0.4
JACK_AXIS = 2.5
JACK_NOSE = (6.3, 6.0)  # how far it reaches from the footprint's origin, and its diameter
AUDIO_PLUG = 9.0  # the diameter of its grip
USB_AXIS = 2.3  # from the board's back
USB_FACE = 26.8  # from the middle of the Pico
USB_PLUG = (11.0, 7.6)
SCREW, SCREW_HEAD, SCREW_LENGTH = 3.4, 6.4, 12.0  # M3, countersunk
NUT = (5.7, 2.6)  # across its flats, and its thickness

CEILING = DISPLAY_STANDOFF + DISPLAY_THICKNESS + 0.4
TOP = CEILING + FACE
SEAM = JACK_AXIS  # so that the jacks' holes are open notches in both shells

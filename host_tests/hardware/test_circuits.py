"""The circuit boards' nets are what the firmware expects, and no cable can carry power."""

from itertools import product

import pytest

from hardware.cad import board, chain, spice
from host_tests.hardware.test_pins import PICO_HEADER, pin_table
from kortkamp_tools.common.boards import BOARDS

PICO = BOARDS["pico"]
GATES = {"74LVC1G125": ("2", "4"), "74LVC2G17": ("3", "4")}  # the input and output that carry data
# The connector pads that each host's pins reach, from Adafruit's circuit files.
HOST_PADS = {
    "macropad": ("STEMMA QT", {"GND": "1", "3V3": "2", "SDA": "3", "SCL": "4"}),
    "pybadge": ("Feather 16", {"3V3": "2", "GND": "4", "RX": "14", "TX": "15"}),
}
BACKLIGHT_PIN, OFF_PIN = PICO.power.backlight, PICO.power.switch_off
GATE, SOURCE, DRAIN = "123"
HOSTS = ("pico", "macropad", "pybadge")


def pico_net(handheld, pin):
    return handheld.parts["A1"].nets[str(PICO_HEADER.index(int(pin.removeprefix("GP"))) + 1)]


def resistors(each, net):
    return [part for part in each.on_net(net) if part.footprint.startswith("R_")]


def ohms(resistor):
    return float(resistor.value.replace("k", "e3").replace("M", "e6"))


def behind_resistor(each, net):
    (resistor,) = [part for part in resistors(each, net) if ohms(part) <= 1000]
    return resistor.other_net(net)


def host(circuit, kind):
    """The board that gives this host its jacks, and the nets of the firmware's TX and RX on it."""
    pins = BOARDS[kind].link_pins({"link": "header"})
    if kind == "pico":
        return circuit("handheld"), *(pico_net(circuit("handheld"), pin) for pin in pins)
    connector, pads = HOST_PADS[kind]
    return circuit("adapter"), *(circuit("adapter").named(connector).nets[pads[pin]] for pin in pins)


def listeners(circuit, kinds, cables):
    """For each board, the boards whose RX its TX reaches."""
    boards, senders, receivers = zip(*(host(circuit, kind) for kind in kinds), strict=True)
    both_ways = list(chain.closed_switches(boards, cables))
    for (near, far), name in product(cables, chain.CONDUCTORS):
        both_ways.append((chain.contact(boards, near, name), chain.contact(boards, far, name)))
    steps = []
    for place, each in enumerate(boards):
        for resistor in each.using("R_"):
            if ohms(resistor) <= 1000:
                both_ways.append(tuple((place, net) for net in resistor.nets.values()))
        for chip, pads in GATES.items():
            steps.append(tuple((place, each.named(chip).nets[pad]) for pad in pads))
    steps += both_ways + [(second, first) for first, second in both_ways]

    heard = []
    for sender in enumerate(senders):
        reached = {sender}
        while further := {to for start, to in steps if start in reached} - reached:
            reached |= further
        assert "GND" not in {net for _, net in reached}
        heard.append([place for place, net in enumerate(receivers) if (place, net) in reached])
    return heard


@pytest.mark.parametrize("key", PICO.keys, ids=lambda key: key.role)
def test_each_button_joins_the_firmwares_pin_to_ground(circuit, key):
    handheld = circuit("handheld")
    assert handheld.named(key.role.upper()).other_net("GND") == pico_net(handheld, key.pin)


def test_the_display_is_on_the_firmwares_pins(circuit):
    handheld = circuit("handheld")
    signals = [pico_net(handheld, PICO.panel.pins[job]) for job in "select reset command data clock".split()]
    power = handheld.parts["A1"].nets["36"]
    assert [handheld.named("MSP1803").nets[pad] for pad in "1234567"] == [power, "GND", *signals]


def test_the_backlight_is_lit_until_the_firmwares_pin_goes_high(circuit):
    handheld = circuit("handheld")
    pin, lamp = pico_net(handheld, BACKLIGHT_PIN), handheld.named("MSP1803").nets["8"]
    (transistor,) = [part for part in handheld.on_net(lamp) if part.value == "AO3401A"]
    assert [transistor.nets[pad] for pad in GATE + SOURCE] == [pin, handheld.parts["A1"].nets["36"]]


@pytest.mark.parametrize("pin", [BACKLIGHT_PIN, OFF_PIN])
def test_a_power_pin_rests_low_even_against_the_chips_pull_up(circuit, pin):
    """An RP2350 needs 8.2 kΩ or less to pull a pin down. The firmware knows the handheld by one of these."""
    handheld = circuit("handheld")
    net = pico_net(handheld, pin)
    (resistor,) = resistors(handheld, net)
    assert resistor.other_net(net) == "GND" and 1000 < ohms(resistor) <= 8200


def test_the_firmwares_off_pin_is_the_gate_that_sets_the_latch(circuit):
    handheld = circuit("handheld")
    assert [handheld.parts["Q6"].nets[pad] for pad in GATE + SOURCE] == [pico_net(handheld, OFF_PIN), "GND"]


def test_the_reset_button_grounds_run(circuit):
    handheld = circuit("handheld")
    assert handheld.named("RESET").other_net("GND") == handheld.parts["A1"].nets["30"]


def test_the_speaker_is_on_the_firmwares_pin(circuit):
    handheld = circuit("handheld")
    driven = behind_resistor(handheld, pico_net(handheld, PICO.speaker.pin))
    assert handheld.named("Piezo").other_net("GND") == driven


def test_the_pixels_are_a_chain_from_the_left_that_shines_away_from_the_player(circuit):
    handheld = circuit("handheld")
    shifter = handheld.named("74AHCT1G125").nets
    assert [shifter[pad] for pad in "1235"] == ["GND", pico_net(handheld, PICO.pixels.pin), "GND", "+5V"]
    data = behind_resistor(handheld, shifter["4"])
    pixels = sorted(handheld.using("LED"), key=lambda pixel: pixel.at[0])
    assert len(pixels) == PICO.pixels.count
    for pixel in pixels:
        assert [pixel.nets[pad] for pad in "124"] == [data, "+5V", "GND"]
        assert pixel.angle == 180
        data = pixel.nets["3"]


def test_the_pico_is_wired_to_no_pin_that_the_firmware_leaves_alone(circuit):
    handheld = circuit("handheld")
    pins = [f"GP{number}" for number in PICO_HEADER if number is not None]
    wired = {pin for pin in pins if len(handheld.on_net(pico_net(handheld, pin))) > 1}
    assert wired == {row["pin"] for row in pin_table("pico")} | {BACKLIGHT_PIN, OFF_PIN}


def test_the_cells_reach_the_pico_only_through_a_transistor_that_usb_turns_off(circuit):
    parts = circuit("handheld").parts
    fused = parts["F1"].other_net(parts["BT1"].nets["1"])
    assert (parts["Q2"].nets[SOURCE], parts["Q2"].nets[DRAIN]) == (fused, parts["Q3"].nets[DRAIN])
    assert [parts["Q3"].nets[pad] for pad in GATE + SOURCE] == [parts["A1"].nets[pad] for pad in ("40", "39")]


def test_both_boards_have_the_same_link(circuit):
    def link(each):
        chips = each.named("74LVC1G125").nets, each.named("74LVC2G17").nets
        ends = {chips[0]["2"]: "TX", chips[1]["4"]: "RX", chips[0]["5"]: "supply", "GND": "GND"}
        parts = spice.reached(each, each.named("LINK OUT").nets.values(), but_not_through=set(ends))
        return [(part.value, {pad: ends.get(net, net) for pad, net in part.nets.items()}) for part in parts]

    assert len(link(circuit("adapter"))) > 10
    assert link(circuit("adapter")) == link(circuit("handheld"))


@pytest.mark.parametrize("kind", HOST_PADS)
def test_a_host_powers_the_adapter_through_a_diode(circuit, kind):
    adapter = circuit("adapter")
    connector, pads = HOST_PADS[kind]
    nets, diode = adapter.named(connector).nets, adapter.parts["D4"].nets
    assert nets[pads["GND"]] == "GND"
    assert nets[pads["3V3"]] in (diode["1"], diode["2"])
    assert len(adapter.on_net(nets[pads["3V3"]])) == 2
    assert adapter.parts["D4"].value == "BAT54C"
    assert diode["3"] == adapter.named("74LVC2G17").nets["5"]


@pytest.mark.parametrize("count", range(1, 9))
@pytest.mark.parametrize("kinds", [("pico",), ("macropad",), ("pybadge",), HOSTS], ids="+".join)
def test_a_row_of_boards_is_a_ring(circuit, kinds, count):
    ring = [[(place + 1) % count] for place in range(count)]
    row = (kinds * count)[:count]
    assert listeners(circuit, row, chain.in_a_row(count)) == ring
    needless = ((count - 1, "OUT"), (0, "IN"))
    assert listeners(circuit, row, [*chain.in_a_row(count), needless]) == ring


def test_a_cable_between_two_outs_makes_no_ring(circuit):
    assert listeners(circuit, HOSTS[:2], [((0, "OUT"), (1, "OUT"))]) == [[], []]


@pytest.mark.parametrize("project", board.PROJECTS)
def test_a_plug_meets_no_supply_but_through_a_resistor_wherever_it_stops(circuit, project):
    """Half-way in, a plug can join any contacts, so each must be harmless by itself."""
    each = circuit(project)
    buffer, jacks = each.named("74LVC2G17").nets, each.using("Jack")
    least_ohms = {each.named("74LVC1G125").nets["4"]: 120, buffer["3"]: 1000, buffer["5"]: 4700}
    assert [jack.nets["S"] for jack in jacks] == ["GND", "GND"]
    for net in {jack.nets[name] for jack in jacks for name in ("T", "TN", "R")}:
        for part in each.on_net(net):
            if part.value.startswith("PESD"):
                assert part.other_net(net) == "GND"
            elif part.value == "BAT54C":
                assert part.nets["3"] != net, "the guard's diode must lead away from the jack"
            elif part not in jacks:
                assert part in resistors(each, net) and ohms(part) >= least_ohms[part.other_net(net)]

"""Every screen of a phone and of the table, as the real firmware has them sent."""

from functools import cache

from host_tests.match.scenes import one_card_each
from host_tests.tools.party.guests import HARD, deal, gather, on_the_table, sent, tap
from kortkamp.rules import catalog
from kortkamp_tools.party.rehearsal import SimulatedPhone
from kortkamp_tools.party.screens import plain
from kortkamp_tools.party.screens.sight import Sight

NAMES = ["Anna", "Bjørn", "Christopher", "Łukasz", "Wilhelmina-Marie", "李小龙", "Eirik", "Frida"]


class Tour:
    def __init__(self, language):
        self.language = language
        self.phones, self.tables = {}, {}
        for game in catalog.GAMES:
            self._menus(game)
        self._stress()
        self._shout()
        self._crowded_races()
        self._gris()
        self._real_cards()
        self._comings()

    def _gather(self, count, game, **options):
        self.party, phones = gather(NAMES[:count], game, language=self.language, **options)
        return phones

    def _see(self, name, phone):
        self.phones[name] = sent(phone)

    def _see_table(self, name):
        self.tables[name] = on_the_table(self.party, self.language)

    def _after(self, name, phone, action, value=None):
        tap(self.party, phone, action, value)
        self._see(name, phone)

    def _until(self, done):
        assert self.party.run_until(done, 600_000)

    def _menus(self, game):
        (anna,) = self._gather(1, game)
        party = self.party
        anna.front.saved.set("unseen", 15)
        self._see(f"{game} menu", anna)
        self._after(f"{game} goal", anna, "play")
        self._after(f"{game} lesson", anna, "lessons")
        self._after(f"{game} lesson in play", anna, "go_on")
        tap(party, anna, "decide" if game == "gris-table" else "pause")
        if game == "gris-table":
            tap(party, anna, "choose", "pause")
        anna.front.screen.lesson = anna.front.screen.COUNT
        anna.front.keep_awake()
        self._see(f"{game} lessons done", anna)
        tap(party, anna, "leave")
        self._after(f"{game} options", anna, "choose", "options")
        tap(party, anna, "back")
        self._after(f"{game} learn", anna, "choose", "learn")
        self._after(f"{game} rules", anna, "choose", "howto")
        if game == "stress":
            tap(party, anna, "back")
            tap(party, anna, "back")
            self._after("ladder", anna, "choose", "ladder")
            tap(party, anna, "back")
            self._after("more", anna, "choose", "more")
            for page in ("settings", "records", "seats"):
                self._after(page, anna, "choose", page)
                tap(party, anna, "back")

    def _stress(self):
        anna, bjorn = self._gather(2, "stress", wins=2, runs=1)
        party = self.party
        self._after("menu, ready", anna, "play")
        self._see_table("menu")
        self._after("stress countdown", bjorn, "play")
        party.run(14_000)
        self._see("stress, stalled", anna)
        self._see_table("stress")
        sight = Sight(party.room, anna.guest, {})
        self.phones["a game with no view"] = sent(anna) | {"screen": plain.boxes(sight)}
        self.phones["poor Wi-Fi"] = sent(anna) | {"banner": {"text": sight.words["wifi_decided"]}}
        self._after("pause", anna, "pause")
        self._see_table("pause")
        self._after("end the match?", anna, "choose", "leave")
        tap(party, anna, "choose", "no")
        self._after("countdown", anna, "resume")
        for phone in (anna, bjorn):
            phone.script(HARD, 9).willing = False
        self._until(lambda: not anna.game.playing)
        party.run(1500)
        tap(party, anna, "next_round")
        self._see("stress result, ready", anna)
        self._see("stress result", bjorn)
        self._see_table("stress round")
        while not anna.game.finished:
            party.room.steward.go_on()
            party.run(1000)
            self._until(lambda: not anna.game.playing)
            party.run(2500)
        self._see("stress match won", (anna, bjorn)[anna.game.winner])
        self._see_table("stress match")

    def _shout(self):
        (anna,) = self._gather(1, "stress")
        deal(self.party, [anna])
        self.party.run(3500)
        anna.table.contest.bots.clear()
        anna.game.now = anna.front.screen.now()
        one_card_each(anna.game)
        anna.table.hear("hint", -1, 0, 0)
        self.party.run(500)
        self._see("stress, a shout is coming", anna)
        self.party.run(2000)
        self._see("stress, shout", anna)
        tap(self.party, anna, "shout")
        self.party.run(1500)
        assert anna.game.winner == 0
        self._see("stress, won by a shout", anna)
        self._see_table("stress, won by a shout")

    def _crowded_races(self):
        for game in ("stress", "firelike"):
            for count in (2, 3, 4):
                phones = self._gather(
                    count, game, **{"time-limit": 90, "runs": 1} if game == "stress" else {}
                )
                phones[0].front.helper = count == 3
                deal(self.party, phones)
                self.party.run(14_000 if count == 4 else 3500)
                if game == "firelike":
                    tap(self.party, phones[0], "give", 1)
                self._see(f"{game} for {count}", phones[0])
            self._see_table(f"{game} for 4")

    def _gris(self):
        for count in range(3, 8):
            rules = {"signs": 1, "spoons": 1, "both-ways": 1, "shout": 1} if count % 2 else {}
            phones = self._gather(1, "gris", seats=count, **rules)
            deal(self.party, phones)
            self.party.run(7000)
            self._see(f"gris for {count}", phones[0])
        phones = self._gather(8, "gris")
        party, anna = self.party, phones[0]
        tap(party, phones[2], "play")
        self._see("menu for 8", anna)
        self._see_table("menu for 8")
        deal(party, phones)
        self._after("gris for 8", anna, "pass", 0)
        players = [phone.script(HARD, 9) for phone in phones]
        for player in players:
            player.willing = False
        while not anna.game.finished:
            game = anna.game
            self._until(lambda game=game: game.passes > 2 or not game.playing)
            if game.playing:
                self._see_table("gris")
            self._until(lambda game=game: game.signed or not game.playing)
            party.run(100)
            if game.playing:
                self._see("gris, signed", phones[game.starter])
            self._until(lambda game=game: not game.playing)
            party.run(1200)
            if game.lettered:
                loser = game.lettered.bit_length() - 1
                ending = "match" if game.finished else "round"
                self._see(f"gris {ending} lost", phones[loser])
                self._see(f"gris {ending} survived", phones[loser - 1])
                self._see_table(f"gris {ending}")
            if not game.finished:
                party.room.steward.go_on()
                party.run(500)

    def _real_cards(self):
        for people in range(1, 9):
            phones = self._gather(
                1 if people > 2 else 2, "gris-table", seats=max(people, 3), spoons=people % 2
            )
            party = self.party
            deal(party, phones)
            phone = next(one for one in phones if len(one.front.screen.seats) == people)
            party.run(700)
            self._see(f"real cards for {people}", phone)
        for key in phone.front.screen.keys:
            tap(party, phone, "own", key)
        self._see_table("real cards")
        self._after("the table decides", phone, "decide")
        tap(party, phone, "choose", "close")
        for key in phone.front.screen.keys[:-1]:
            self._after(
                "real cards, a sign" if key == phone.front.screen.keys[3] else "the table judges",
                phone,
                "own",
                key,
            )
        tap(party, phone, "choose", "yes")
        party.run(1000)
        self._see("real cards result", phone)
        tap(party, phone, "pause")
        self._after("who comes or goes?", phone, "choose", "people")

    def _comings(self):
        (anna,) = self._gather(1, "stress")
        party = self.party
        deal(party, [anna])
        others = [SimulatedPhone(party.room, name, 10, self.language) for name in NAMES[1:3]]
        party.run(3500)
        self._see("practice", anna)
        deal(party, others)
        party.run(3500)
        self._after("latecomer", anna, "to_the_table")
        tap(party, others[0], "pause")
        party.run(1000)
        tap(party, others[0], "resume")
        party.run(4000)
        self._see("watching", anna)
        others[1].hang_up()
        party.run(11_000)
        self._see("missing", others[0])
        self._see_table("missing")
        self._gather(0, "gris", kinds=["macropad"])
        self._see_table("empty")


@cache
def tour(language):
    return Tour(language)

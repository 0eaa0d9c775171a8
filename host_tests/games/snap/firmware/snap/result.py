from kortkamp.games.common.race_result import RaceResult


class Result(RaceResult):
    WORDS = ("common", "games/snap/play")


RESULT = Result

import re

# What a phone has none of, in English and Norwegian.
OF_A_BOARD = re.compile(
    r"\b(?:keys?|knob|cables?|boards?|self-test|\w*tast\w*|hjul\w*|kabel\w*|brett\w*|selvtest)\b"
    r"|(?-i:START|SELECT)|[①-⑫◎]|(?:Green|Grønn):(?! all)",
    re.IGNORECASE,
)

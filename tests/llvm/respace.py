#!/usr/bin/env python3
"""respace.py SEED < IN.ll: the same tokens, with random spaces and comments between them."""

import random
import re
import sys

TOKEN = re.compile(
    r"""(?P<gap>\s+|;[^\n]*|/\*.*?\*/)
      | [%@$!c]?"[^"]*":?
      | [-+]?\d+\.\d*(?:[eE][-+]?\d+)?
      | [%@$!#]?[-\w.$]+:?
      | .""",
    re.VERBOSE | re.DOTALL,
)
GAPS = [" ", " ", "  ", "\t", "\n", "\r\n", "\n  ", ' ; { " @x ptr *\n', ";}\r\n"]
PUNCTUATION = "()[]{}<>,=*"

random.seed(sys.argv[1])
previous = "("
for match in TOKEN.finditer(sys.stdin.read()):
    token = match.group()
    if not match.group("gap"):
        can_touch = token in PUNCTUATION or previous in PUNCTUATION
        sys.stdout.write(random.choice(GAPS + [""] * 6 if can_touch else GAPS) + token)
        previous = token

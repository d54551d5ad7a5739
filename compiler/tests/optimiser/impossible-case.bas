' The index is 1 or 2, so neither the first label nor the fall through is reached.
ON (PEEK(1024) AND 1) + 1 GOTO never, one, two
never:
POKE 1025, 9
one:
POKE 1026, 1
two:
POKE 1027, 2

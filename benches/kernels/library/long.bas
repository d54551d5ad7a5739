' A multiplicative generator and its digit sums, in LONG.
DIM state AS LONG, rest AS LONG, total AS LONG, factor AS LONG
state = PEEK(2023)
factor = state + 139
total = 0

POKE $D7FE, 0
FOR i AS BYTE = 1 TO 200
  state = state * factor MOD 30269
  rest = state * 211
  DO WHILE rest > 0
    total = total + rest MOD 10
    rest = rest / 10
  LOOP
NEXT i
POKE $D7FE, 0

TEXTAT 0, 24, state
TEXTAT 10, 24, total
POKE $D7FF, 0

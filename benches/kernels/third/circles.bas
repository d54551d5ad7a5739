' Draw circles on a bitmap by the midpoint method.

DIM seed AS BYTE
DIM sum1 AS WORD
DIM sum2 AS WORD

SUB fold(v AS WORD) STATIC
  sum1 = sum1 + v
  sum2 = sum2 + sum1
END SUB

DIM state AS WORD

FUNCTION roll AS WORD () STATIC
  state = state XOR SHL(state, 7)
  state = state XOR SHR(state, 9)
  state = state XOR SHL(state, 8)
  RETURN state
END FUNCTION

SUB plot(x AS INT, y AS INT) STATIC
  DIM address AS WORD
  IF x < 0 OR x > 319 OR y < 0 OR y > 199 THEN EXIT SUB
  address = CWORD($6000 + (y AND 248) * 40 + (y AND 7) + (x AND 504))
  POKE address, PEEK(address) XOR SHR(CBYTE(128), CBYTE(x AND 7))
END SUB

SUB circle(cx AS INT, cy AS INT, radius AS INT) STATIC
  DIM x AS INT, y AS INT, miss AS INT
  x = radius
  y = 0
  miss = 1 - radius
  DO WHILE x >= y
    CALL plot(cx + x, cy + y)
    CALL plot(cx - x, cy + y)
    CALL plot(cx + x, cy - y)
    CALL plot(cx - x, cy - y)
    CALL plot(cx + y, cy + x)
    CALL plot(cx - y, cy + x)
    CALL plot(cx + y, cy - x)
    CALL plot(cx - y, cy - x)
    y = y + 1
    IF miss < 0 THEN
      miss = miss + 2 * y + 1
    ELSE
      x = x - 1
      miss = miss + 2 * (y - x) + 1
    END IF
  LOOP
END SUB

DIM middle AS INT
seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
MEMSET $6000, 8000, 0

POKE $D7FE, 0
FOR n AS BYTE = 1 TO 30
  middle = CINT(roll() AND 255) + 32
  CALL circle(middle, CINT(roll() AND 127) + 36, CINT(n) * 3)
NEXT n
POKE $D7FE, 0

FOR at AS WORD = $6000 TO $7F3F
  CALL fold(PEEK(at))
NEXT at
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

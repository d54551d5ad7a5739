' Eight generations of the Game of Life on a 40 by 24 grid with a dead rim.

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

DIM cells(40, 24) AS BYTE
DIM fresh(40, 24) AS BYTE

SUB generation() STATIC
  DIM n AS BYTE
  FOR y AS BYTE = 1 TO 22
    FOR x AS BYTE = 1 TO 38
      n = cells(x - 1, y - 1) + cells(x, y - 1) + cells(x + 1, y - 1)
      n = n + cells(x - 1, y) + cells(x + 1, y)
      n = n + cells(x - 1, y + 1) + cells(x, y + 1) + cells(x + 1, y + 1)
      IF n = 3 OR (n = 2 AND cells(x, y) = 1) THEN
        fresh(x, y) = 1
        CHARAT x, y, 81
      ELSE
        fresh(x, y) = 0
        CHARAT x, y, 32
      END IF
    NEXT x
  NEXT y
  MEMCPY @fresh, @cells, 960
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
MEMSET @cells, 960, 0
MEMSET @fresh, 960, 0
FOR row AS BYTE = 1 TO 22
  FOR col AS BYTE = 1 TO 38
    IF (roll() AND 7) < 3 THEN cells(col, row) = 1
  NEXT col
NEXT row

POKE $D7FE, 0
FOR age AS BYTE = 1 TO 8
  CALL generation()
NEXT age
POKE $D7FE, 0

FOR row = 0 TO 23
  FOR col = 0 TO 39
    CALL fold(cells(col, row))
  NEXT col
NEXT row
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

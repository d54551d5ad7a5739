' Add two tables of waves into every cell of the screen.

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

DIM wave(256) AS BYTE
DIM across(40) AS BYTE
DIM down(24) AS BYTE

SUB frame(phase AS BYTE) STATIC
  DIM a AS BYTE, b AS BYTE, cell AS WORD
  a = phase
  b = phase * 2
  FOR x AS BYTE = 0 TO 39
    across(x) = wave(a) + wave(b)
    a = a + 3
    b = b + 7
  NEXT x
  FOR y AS BYTE = 0 TO 23
    down(y) = wave(a) + wave(b)
    a = a + 4
    b = b + 9
  NEXT y
  cell = 1024
  FOR y = 0 TO 23
    FOR x = 0 TO 39
      POKE cell + x, across(x) + down(y)
    NEXT x
    cell = cell + 40
  NEXT y
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
FOR n AS BYTE = 0 TO 127
  wave(n) = n + seed
  wave(255 - n) = n + seed
NEXT n

POKE $D7FE, 0
FOR n = 1 TO 50
  CALL frame(n)
NEXT n
POKE $D7FE, 0
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

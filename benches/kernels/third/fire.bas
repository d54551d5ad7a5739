' Let heat rise through a 40 by 24 buffer, and show it through a palette.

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

DIM heat(1000) AS BYTE
DIM palette(16) AS BYTE

SUB burn() STATIC
  FOR x AS BYTE = 0 TO 39
    heat(920 + x) = CBYTE(roll()) AND 63
  NEXT x
  FOR i AS INT = 0 TO 919
    heat(i) = SHR(heat(i + 39) + heat(i + 40) + heat(i + 41) + heat(i), 2)
  NEXT i
  FOR i = 0 TO 919
    POKE 1024 + i, palette(SHR(heat(i), 2))
  NEXT i
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
MEMSET @heat, 1000, 0
FOR n AS BYTE = 0 TO 15
  palette(n) = n + seed
NEXT n

POKE $D7FE, 0
FOR n = 1 TO 16
  CALL burn()
NEXT n
POKE $D7FE, 0

CALL fold(heat(700))
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

' Turn 24 points about two axes in fixed point, and project them with a division.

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

DIM sine(64) AS INT
DIM px(24) AS INT, py(24) AS INT, pz(24) AS INT

SUB project(angle AS BYTE) STATIC
  DIM s AS INT, c AS INT, x AS INT, y AS INT, z AS INT, depth AS INT
  s = sine(angle AND 63)
  c = sine((angle + 16) AND 63)
  FOR i AS BYTE = 0 TO 23
    x = SHR(px(i) * c - pz(i) * s, 6)
    z = SHR(px(i) * s + pz(i) * c, 6)
    y = SHR(py(i) * c - z * s, 6)
    depth = SHR(py(i) * s + z * c, 6) + 200
    CHARAT CBYTE(x * 40 / depth + 20), CBYTE(y * 24 / depth + 12), i
  NEXT i
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
FOR n AS BYTE = 0 TO 31
  sine(n) = SHR(CINT(n) * (32 - n), 2)
  sine(n + 32) = 0 - sine(n)
NEXT n
FOR n = 0 TO 23
  px(n) = CINT(roll() AND 63) - 32
  py(n) = CINT(roll() AND 63) - 32
  pz(n) = CINT(roll() AND 63) - 32
NEXT n

POKE $D7FE, 0
FOR n = 0 TO 19
  CALL project(n * 3)
NEXT n
POKE $D7FE, 0
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

' A fountain of 48 sparks in 8.8 fixed point, with gravity and bounces, drawn for 100 frames.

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

CONST SPARKS = 48
CONST RIGHT_WALL = 10240
CONST GROUND = 5888

DIM px(SPARKS) AS INT
DIM py(SPARKS) AS INT
DIM vx(SPARKS) AS INT
DIM vy(SPARKS) AS INT
DIM life(SPARKS) AS BYTE

SUB launch(i AS BYTE) STATIC
  px(i) = 5120
  py(i) = 4608
  vx(i) = CINT(roll() AND 511) - 256
  vy(i) = -200 - CINT(roll() AND 255)
  life(i) = 20 + CBYTE(roll() AND 31)
END SUB

SUB plot(i AS BYTE, glyph AS BYTE) STATIC
  CHARAT CBYTE(SHR(px(i), 8)), CBYTE(SHR(py(i), 8)), glyph
END SUB

SUB fly(i AS BYTE) STATIC
  vy(i) = vy(i) + 24
  px(i) = px(i) + vx(i)
  py(i) = py(i) + vy(i)
  IF py(i) >= GROUND THEN
    py(i) = GROUND - 1
    vy(i) = -(vy(i) / 2)
  END IF
  life(i) = life(i) - 1
  IF life(i) = 0 OR px(i) < 0 OR px(i) >= RIGHT_WALL OR py(i) < 0 THEN CALL launch(i)
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
FOR n AS BYTE = 0 TO SPARKS - 1
  CALL launch(n)
NEXT n

POKE $D7FE, 0
FOR frame AS BYTE = 1 TO 100
  FOR n = 0 TO SPARKS - 1
    CALL plot(n, 32)
    CALL fly(n)
    IF life(n) > 10 THEN CALL plot(n, 42) ELSE CALL plot(n, 46)
  NEXT n
NEXT frame
POKE $D7FE, 0

FOR n = 0 TO SPARKS - 1
  CALL fold(CWORD(px(n)))
  CALL fold(CWORD(py(n)))
NEXT n
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

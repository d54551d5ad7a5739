' Flood a cave on the screen eight times, written with GOSUBs and globals in the old style.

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

CONST WALL = 35

DIM pending_x(1000) AS BYTE
DIM pending_y(1000) AS BYTE
DIM pending AS INT
DIM x AS INT
DIM y AS INT
DIM paint AS BYTE
DIM filled AS WORD

GOTO start

visit:
  IF x < 0 OR x > 39 OR y < 0 OR y > 22 THEN RETURN
  IF PEEK(1024 + y * 40 + x) = WALL THEN RETURN
  IF PEEK(1024 + y * 40 + x) = paint THEN RETURN
  POKE 1024 + y * 40 + x, paint
  filled = filled + 1
  pending_x(pending) = CBYTE(x)
  pending_y(pending) = CBYTE(y)
  pending = pending + 1
  RETURN

flood:
  pending = 0
  GOSUB visit
spread:
  IF pending = 0 THEN RETURN
  pending = pending - 1
  x = pending_x(pending)
  y = pending_y(pending)
  x = x - 1 : GOSUB visit
  x = x + 2 : GOSUB visit
  x = x - 1 : y = y - 1 : GOSUB visit
  y = y + 2 : GOSUB visit
  GOTO spread

start:
seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
filled = 0
FOR n AS WORD = 0 TO 919
  IF (roll() AND 3) = 0 THEN POKE 1024 + n, WALL
NEXT n
POKE 1484, 32

POKE $D7FE, 0
FOR paint = 1 TO 8
  x = 20
  y = 11
  GOSUB flood
NEXT paint
POKE $D7FE, 0

CALL fold(filled)
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

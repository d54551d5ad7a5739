' Draw 60 Bresenham lines into a 320 by 200 bitmap.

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

DIM canvas(8000) AS BYTE
DIM mask(8) AS BYTE @mask_data
DIM point_x(61) AS INT
DIM point_y(61) AS INT

SUB flip(x AS WORD, y AS BYTE) STATIC
  DIM cell AS WORD
  cell = CWORD(y AND 248) * 40 + (y AND 7) + (x AND $FFF8)
  canvas(cell) = canvas(cell) XOR mask(CBYTE(x) AND 7)
END SUB

SUB segment(x AS INT, y AS INT, x2 AS INT, y2 AS INT) STATIC
  DIM dx AS INT
  DIM dy AS INT
  DIM sx AS INT
  DIM sy AS INT
  DIM slack AS INT
  DIM twice AS INT
  dx = ABS(x2 - x)
  dy = -ABS(y2 - y)
  IF x < x2 THEN sx = 1 ELSE sx = -1
  IF y < y2 THEN sy = 1 ELSE sy = -1
  slack = dx + dy
  DO
    CALL flip(CWORD(x), CBYTE(y))
    IF x = x2 AND y = y2 THEN EXIT DO
    twice = slack * 2
    IF twice >= dy THEN
      slack = slack + dy
      x = x + sx
    END IF
    IF twice <= dx THEN
      slack = slack + dx
      y = y + sy
    END IF
  LOOP
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
MEMSET @canvas, 8000, 0
FOR i AS BYTE = 0 TO 60
  point_x(i) = roll() MOD CWORD(320)
  point_y(i) = roll() MOD 200
NEXT i

POKE $D7FE, 0
FOR i = 0 TO 59
  CALL segment(point_x(i), point_y(i), point_x(i + 1), point_y(i + 1))
NEXT i
POKE $D7FE, 0

FOR n AS WORD = 0 TO 7999
  CALL fold(canvas(n))
NEXT n
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0
END

mask_data:
DATA AS BYTE 128, 64, 32, 16, 8, 4, 2, 1

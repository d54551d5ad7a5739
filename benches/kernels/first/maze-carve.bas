' Carve six mazes with a backtracker and a 16-bit LFSR.

DIM seed AS BYTE
DIM sum1 AS WORD
DIM sum2 AS WORD

SUB fold(v AS WORD) STATIC
  sum1 = sum1 + v
  sum2 = sum2 + sum1
END SUB

CONST COLS = 39
CONST ROWS = 23
CONST WALL = 160
CONST PATH = 32

DIM maze(COLS, ROWS) AS BYTE
DIM trail_x(210) AS BYTE
DIM trail_y(210) AS BYTE
DIM options(4) AS BYTE
DIM move_x(4) AS BYTE @move_x_data
DIM move_y(4) AS BYTE @move_y_data
DIM lfsr AS WORD

FUNCTION pick AS BYTE (count AS BYTE) STATIC
  FOR i AS BYTE = 1 TO 3
    IF (lfsr AND 1) = 1 THEN lfsr = SHR(lfsr, 1) XOR $B400 ELSE lfsr = SHR(lfsr, 1)
  NEXT i
  RETURN CBYTE(lfsr) MOD count
END FUNCTION

SUB carve() STATIC
  DIM x AS BYTE
  DIM y AS BYTE
  DIM nx AS BYTE
  DIM ny AS BYTE
  DIM d AS BYTE
  DIM count AS BYTE
  DIM depth AS BYTE
  FOR y = 0 TO ROWS - 1
    FOR x = 0 TO COLS - 1
      maze(x, y) = WALL
    NEXT x
  NEXT y
  x = 1
  y = 1
  depth = 0
  maze(x, y) = PATH
  DO
    count = 0
    FOR d = 0 TO 3
      nx = x + move_x(d) * 2
      ny = y + move_y(d) * 2
      IF nx < COLS AND ny < ROWS THEN
        IF maze(nx, ny) = WALL THEN
          options(count) = d
          count = count + 1
        END IF
      END IF
    NEXT d
    IF count > 0 THEN
      trail_x(depth) = x
      trail_y(depth) = y
      depth = depth + 1
      d = options(pick(count))
      FOR i AS BYTE = 1 TO 2
        x = x + move_x(d)
        y = y + move_y(d)
        maze(x, y) = PATH
      NEXT i
    ELSE
      IF depth = 0 THEN EXIT DO
      depth = depth - 1
      x = trail_x(depth)
      y = trail_y(depth)
    END IF
  LOOP
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
lfsr = seed + 4000

POKE $D7FE, 0
FOR level AS BYTE = 1 TO 6
  CALL carve()
  CALL fold(lfsr + maze(level * 2, 11))
NEXT level
POKE $D7FE, 0

FOR row AS BYTE = 0 TO ROWS - 1
  FOR col AS BYTE = 0 TO COLS - 1
    CHARAT col, row, maze(col, row)
  NEXT col
NEXT row
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0
END

move_x_data:
DATA AS BYTE 0, 1, 0, 255
move_y_data:
DATA AS BYTE 255, 0, 1, 0

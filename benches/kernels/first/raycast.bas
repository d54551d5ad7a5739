' Cast 40 rays a frame through a grid with an 8.8 fixed-point DDA and draw the columns.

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

DIM world(16, 16) AS BYTE
DIM secant(65) AS WORD @secant_data
DIM fisheye(40) AS BYTE @fisheye_data
DIM px AS WORD
DIM py AS WORD
DIM heading AS BYTE

SUB build() STATIC
  FOR y AS BYTE = 0 TO 15
    FOR x AS BYTE = 0 TO 15
      world(x, y) = 0
      IF (roll() AND 7) = 0 AND y <> 8 THEN world(x, y) = 1
      IF x = 0 OR x = 15 OR y = 0 OR y = 15 THEN world(x, y) = 1
    NEXT x
  NEXT y
END SUB

SUB column(x AS BYTE, half AS BYTE, glyph AS BYTE) STATIC
  FOR y AS BYTE = 0 TO 11 - half
    CHARAT x, y, 32
  NEXT y
  FOR y = 12 - half TO 11 + half
    CHARAT x, y, glyph
  NEXT y
  FOR y = 12 + half TO 23
    CHARAT x, y, 46
  NEXT y
END SUB

SUB cast(col AS BYTE) STATIC
  DIM angle AS BYTE
  DIM slope AS BYTE
  DIM mx AS BYTE
  DIM my AS BYTE
  DIM sx AS BYTE
  DIM sy AS BYTE
  DIM fx AS BYTE
  DIM fy AS BYTE
  DIM glyph AS BYTE
  DIM delta_x AS WORD
  DIM delta_y AS WORD
  DIM side_x AS WORD
  DIM side_y AS WORD
  DIM dist AS WORD
  DIM half AS WORD
  angle = heading + col - 20
  slope = angle AND 63
  IF angle AND 64 THEN slope = 64 - slope
  delta_x = secant(slope)
  delta_y = secant(64 - slope)
  mx = CBYTE(SHR(px, 8))
  my = CBYTE(SHR(py, 8))
  fx = SHR(CBYTE(px), 4)
  fy = SHR(CBYTE(py), 4)
  sx = 255
  sy = 255
  IF angle < 64 OR angle >= 192 THEN
    sx = 1
    fx = 16 - fx
  END IF
  IF angle < 128 THEN
    sy = 1
    fy = 16 - fy
  END IF
  side_x = SHR(delta_x * fx, 4)
  side_y = SHR(delta_y * fy, 4)
  DO
    IF side_x < side_y THEN
      dist = side_x
      side_x = side_x + delta_x
      mx = mx + sx
      glyph = 160
    ELSE
      dist = side_y
      side_y = side_y + delta_y
      my = my + sy
      glyph = 102
    END IF
  LOOP UNTIL world(mx, my)
  dist = SHR(dist, 4) * fisheye(col)
  half = CWORD(4096) / (dist + 1)
  IF half > 11 THEN half = 11
  CALL column(col, CBYTE(half), glyph)
  CALL fold(dist)
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
CALL build()
px = 1100 + seed
py = 2176
heading = seed

POKE $D7FE, 0
FOR frame AS BYTE = 1 TO 16
  FOR ray AS BYTE = 0 TO 39
    CALL cast(ray)
  NEXT ray
  heading = heading + 15
  px = px + 90
NEXT frame
POKE $D7FE, 0

CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0
END

secant_data:
DATA AS WORD 256, 256, 256, 257, 257, 258, 259, 260, 261, 262, 264, 266, 268
DATA AS WORD 270, 272, 274, 277, 280, 283, 287, 290, 294, 298, 303, 308, 313
DATA AS WORD 319, 325, 331, 338, 346, 353, 362, 371, 381, 392, 404, 416, 430
DATA AS WORD 445, 461, 479, 498, 519, 543, 569, 599, 632, 669, 711, 760, 816
DATA AS WORD 882, 960, 1054, 1168, 1312, 1497, 1745, 2091, 2612, 3480, 4095, 4095, 4095
fisheye_data:
DATA AS BYTE 14, 14, 14, 15, 15, 15, 15, 15, 15, 15, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16
DATA AS BYTE 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 15, 15, 15, 15, 15, 15, 15, 14, 14

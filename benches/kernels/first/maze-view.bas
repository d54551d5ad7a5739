' Walk a maze and draw each step as a coloured PETSCII corridor.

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

DIM maze(21, 21) AS BYTE
DIM move_x(4) AS BYTE @move_x_data
DIM move_y(4) AS BYTE @move_y_data
DIM edge(7) AS BYTE @edge_data
DIM shade(6) AS BYTE @shade_data
DIM px AS BYTE
DIM py AS BYTE
DIM facing AS BYTE

SUB build() STATIC
  MEMSET @maze, 441, 1
  FOR y AS BYTE = 1 TO 19 STEP 2
    FOR x AS BYTE = 1 TO 19 STEP 2
      maze(x, y) = 0
      IF x < 19 AND (y = 19 OR (roll() AND 16) = 0) THEN
        maze(x + 1, y) = 0
      ELSE
        IF y < 19 THEN maze(x, y + 1) = 0
      END IF
    NEXT x
  NEXT y
END SUB

SUB strip(x AS BYTE, y1 AS BYTE, y2 AS BYTE, glyph AS BYTE, ink AS BYTE) STATIC
  FOR y AS BYTE = y1 TO y2
    CHARAT x, y, glyph, ink
  NEXT y
END SUB

SUB side(depth AS BYTE, solid AS BYTE, mirrored AS BYTE) STATIC
  DIM x AS BYTE
  DIM far AS BYTE
  DIM ink AS BYTE
  far = edge(depth + 1)
  ink = shade(depth)
  FOR i AS BYTE = edge(depth) TO far - 1
    IF mirrored THEN x = 23 - i ELSE x = i
    IF solid THEN
      IF mirrored THEN
        CHARAT x, i, 233, ink
        CHARAT x, 23 - i, 95, ink
      ELSE
        CHARAT x, i, 223, ink
        CHARAT x, 23 - i, 105, ink
      END IF
      CALL strip(x, i + 1, 22 - i, 160, ink)
    ELSE
      CALL strip(x, far, 23 - far, 102, ink)
    END IF
  NEXT i
END SUB

SUB face(depth AS BYTE) STATIC
  DIM near AS BYTE
  near = edge(depth)
  FOR y AS BYTE = near TO 23 - near
    FOR x AS BYTE = near TO 23 - near
      CHARAT x, y, 230
    NEXT x
  NEXT y
END SUB

SUB draw() STATIC
  DIM x AS BYTE
  DIM y AS BYTE
  DIM dx AS BYTE
  DIM dy AS BYTE
  FOR row AS BYTE = 0 TO 23
    MEMSET 1024 + CWORD(row) * 40, 24, 32
  NEXT row
  x = px
  y = py
  dx = move_x((facing + 1) AND 3)
  dy = move_y((facing + 1) AND 3)
  FOR depth AS BYTE = 0 TO 5
    IF maze(x, y) THEN
      CALL face(depth)
      EXIT SUB
    END IF
    CALL side(depth, maze(x - dx, y - dy), 0)
    CALL side(depth, maze(x + dx, y + dy), 1)
    x = x + move_x(facing)
    y = y + move_y(facing)
  NEXT depth
END SUB

' Keep one hand on the wall.
SUB walk() STATIC
  facing = (facing + 1) AND 3
  DO WHILE maze(px + move_x(facing), py + move_y(facing))
    facing = (facing + 3) AND 3
  LOOP
  px = px + move_x(facing)
  py = py + move_y(facing)
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
CALL build()
px = 1
py = 1
facing = 0

POKE $D7FE, 0
FOR frame AS BYTE = 1 TO 60
  CALL walk()
  CALL draw()
  CALL fold(PEEK(1505) + PEEK(1510) + PEEK(1515) + PEEK(1521) + PEEK(1526))
NEXT frame
POKE $D7FE, 0

CALL fold(px)
CALL fold(py)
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
edge_data:
DATA AS BYTE 0, 2, 5, 7, 9, 10, 11
shade_data:
DATA AS BYTE 1, 7, 15, 12, 11, 0

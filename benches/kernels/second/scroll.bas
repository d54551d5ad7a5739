' Scroll 20 rows to the left 90 times, and draw each new column from a map of 4x4 tiles.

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

DIM tiles(16, 16) AS BYTE
DIM world(64, 5) AS BYTE
DIM camera AS WORD

SUB slide() STATIC
  DIM cell AS WORD
  cell = 1024
  FOR y AS BYTE = 0 TO 19
    FOR x AS BYTE = 0 TO 38
      POKE cell + x, PEEK(cell + x + 1)
    NEXT x
    cell = cell + 40
  NEXT y
END SUB

SUB edge() STATIC
  DIM column AS BYTE
  DIM within AS BYTE
  DIM tile AS BYTE
  column = CBYTE(SHR(camera, 2)) AND 63
  within = CBYTE(camera) AND 3
  FOR y AS BYTE = 0 TO 19
    tile = world(column, y / 4)
    CHARAT 39, y, tiles((y AND 3) * 4 + within, tile)
  NEXT y
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
FOR n AS BYTE = 0 TO 15
  FOR m AS BYTE = 0 TO 15
    tiles(m, n) = CBYTE(roll() AND 63)
  NEXT m
NEXT n
FOR n = 0 TO 4
  FOR m = 0 TO 63
    world(m, n) = CBYTE(roll() AND 15)
  NEXT m
NEXT n
camera = seed + 168

POKE $D7FE, 0
FOR frame AS BYTE = 1 TO 90
  CALL slide()
  CALL edge()
  camera = camera + 1
NEXT frame
POKE $D7FE, 0

CALL fold(camera)
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

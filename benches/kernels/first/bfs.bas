' Find five shortest paths on a 40 by 24 grid by breadth-first search.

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

CONST UNSEEN = 255

DIM blocked(40, 24) AS BYTE
DIM dist(40, 24) AS BYTE
DIM queue_x(256) AS BYTE
DIM queue_y(256) AS BYTE
DIM move_x(4) AS BYTE @move_x_data
DIM move_y(4) AS BYTE @move_y_data

SUB build() STATIC
  FOR y AS BYTE = 0 TO 23
    FOR x AS BYTE = 0 TO 39
      blocked(x, y) = 0
      IF (roll() AND 3) = 0 AND x > 1 AND x < 38 THEN blocked(x, y) = 1
      IF x = 0 OR x = 39 OR y = 0 OR y = 23 THEN blocked(x, y) = 1
    NEXT x
  NEXT y
END SUB

SUB flood(x AS BYTE, y AS BYTE) STATIC
  DIM head AS BYTE
  DIM tail AS BYTE
  DIM nx AS BYTE
  DIM ny AS BYTE
  DIM cost AS BYTE
  MEMSET @dist, 960, UNSEEN
  dist(x, y) = 0
  queue_x(0) = x
  queue_y(0) = y
  head = 0
  tail = 1
  DO WHILE head <> tail
    x = queue_x(head)
    y = queue_y(head)
    head = head + 1
    cost = dist(x, y) + 1
    FOR d AS BYTE = 0 TO 3
      nx = x + move_x(d)
      ny = y + move_y(d)
      IF blocked(nx, ny) = 0 AND dist(nx, ny) = UNSEEN THEN
        dist(nx, ny) = cost
        queue_x(tail) = nx
        queue_y(tail) = ny
        tail = tail + 1
      END IF
    NEXT d
  LOOP
END SUB

SUB trace(x AS BYTE, y AS BYTE, glyph AS BYTE) STATIC
  DIM cost AS BYTE
  cost = dist(x, y)
  CALL fold(cost)
  IF cost = UNSEEN THEN EXIT SUB
  DO WHILE cost > 0
    CHARAT x, y, glyph
    cost = cost - 1
    FOR d AS BYTE = 0 TO 3
      IF dist(x + move_x(d), y + move_y(d)) = cost THEN EXIT FOR
    NEXT d
    x = x + move_x(d)
    y = y + move_y(d)
  LOOP
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
CALL build()

POKE $D7FE, 0
FOR trip AS BYTE = 1 TO 5
  CALL flood(1, trip * 4)
  CALL trace(38, 23 - trip * 4, trip)
NEXT trip
POKE $D7FE, 0

FOR row AS BYTE = 0 TO 23
  FOR col AS BYTE = 0 TO 39
    CALL fold(dist(col, row))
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

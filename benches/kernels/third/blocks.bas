' Drop four-cell pieces into a well where they land lowest, and clear the full rows.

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

DIM well(10, 22) AS BYTE
DIM piece_x(20) AS BYTE @xs
DIM piece_y(20) AS BYTE @ys
DIM cleared AS WORD

FUNCTION fits AS BYTE (piece AS BYTE, x AS BYTE, y AS BYTE) STATIC
  DIM cx AS BYTE, cy AS BYTE
  FOR i AS BYTE = 0 TO 3
    cx = x + piece_x(piece * 4 + i)
    cy = y + piece_y(piece * 4 + i)
    IF cx > 9 OR cy > 21 THEN RETURN 0
    IF well(cx, cy) <> 0 THEN RETURN 0
  NEXT i
  RETURN 1
END FUNCTION

SUB remove_row(row AS BYTE) STATIC
  DO WHILE row > 0
    FOR x AS BYTE = 0 TO 9
      well(x, row) = well(x, row - 1)
    NEXT x
    row = row - 1
  LOOP
  cleared = cleared + 1
END SUB

SUB drop(piece AS BYTE) STATIC
  DIM best_x AS BYTE, best_y AS BYTE, y AS BYTE, count AS BYTE
  best_x = 0
  best_y = 0
  FOR x AS BYTE = 0 TO 9
    y = 0
    DO WHILE fits(piece, x, y + 1) = 1
      y = y + 1
    LOOP
    IF y > best_y THEN best_x = x : best_y = y
  NEXT x
  FOR i AS BYTE = 0 TO 3
    well(best_x + piece_x(piece * 4 + i), best_y + piece_y(piece * 4 + i)) = piece + 1
  NEXT i
  FOR row AS BYTE = 1 TO 21
    count = 0
    FOR x = 0 TO 9
      IF well(x, row) <> 0 THEN count = count + 1
    NEXT x
    IF count > 7 THEN CALL remove_row(row)
  NEXT row
  CALL fold(best_y)
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
cleared = 0
MEMSET @well, 220, 0

POKE $D7FE, 0
FOR n AS BYTE = 1 TO 40
  CALL drop(CBYTE(roll()) MOD 5)
NEXT n
POKE $D7FE, 0

CALL fold(cleared)
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

xs:
DATA AS BYTE 0, 1, 2, 3, 0, 1, 0, 1, 0, 1, 2, 1, 0, 0, 0, 1, 1, 2, 0, 1
ys:
DATA AS BYTE 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1, 2, 2, 0, 0, 1, 1

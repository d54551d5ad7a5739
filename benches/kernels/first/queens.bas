' Count the solutions of the eight queens puzzle by recursion.

DIM seed AS BYTE
DIM sum1 AS WORD
DIM sum2 AS WORD

SUB fold(v AS WORD) STATIC
  sum1 = sum1 + v
  sum2 = sum2 + sum1
END SUB

DIM queen(8) AS BYTE
DIM taken(8) AS BYTE
DIM rising(15) AS BYTE
DIM falling(15) AS BYTE
DIM size AS BYTE
DIM solutions AS WORD

SUB place(row AS BYTE)
  DIM col AS BYTE
  IF row = size THEN
    solutions = solutions + 1
    CALL fold(queen(0) * 8 + queen(5))
    EXIT SUB
  END IF
  col = 0
  DO WHILE col < size
    IF taken(col) = 0 AND rising(row + col) = 0 AND falling(row + 7 - col) = 0 THEN
      queen(row) = col
      taken(col) = 1
      rising(row + col) = 1
      falling(row + 7 - col) = 1
      CALL place(row + 1)
      taken(col) = 0
      rising(row + col) = 0
      falling(row + 7 - col) = 0
    END IF
    col = col + 1
  LOOP
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
size = seed / 4
solutions = 0
MEMSET @taken, 8, 0
MEMSET @rising, 15, 0
MEMSET @falling, 15, 0

POKE $D7FE, 0
CALL place(0)
POKE $D7FE, 0

CALL fold(solutions)
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

' Find the edit distance between pairs of 30-letter words, as a parser that forgives typing would.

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

DIM typed(30) AS BYTE, known(30) AS BYTE
DIM cost(31, 31) AS BYTE

FUNCTION distance AS BYTE () STATIC
  DIM best AS BYTE
  FOR i AS BYTE = 0 TO 30
    cost(i, 0) = i
    cost(0, i) = i
  NEXT i
  FOR j AS BYTE = 1 TO 30
    FOR i = 1 TO 30
      best = cost(i - 1, j - 1)
      IF typed(i - 1) <> known(j - 1) THEN best = best + 1
      IF cost(i - 1, j) + 1 < best THEN best = cost(i - 1, j) + 1
      IF cost(i, j - 1) + 1 < best THEN best = cost(i, j - 1) + 1
      cost(i, j) = best
    NEXT i
  NEXT j
  RETURN cost(30, 30)
END FUNCTION

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000

POKE $D7FE, 0
FOR n AS BYTE = 1 TO 14
  FOR letter AS BYTE = 0 TO 29
    typed(letter) = CBYTE(roll()) AND 3
    known(letter) = CBYTE(roll()) AND 3
  NEXT letter
  CALL fold(distance())
NEXT n
POKE $D7FE, 0
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

' Shell sort of 600 signed 16-bit values.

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

CONST COUNT = 600

DIM values(COUNT) AS INT

SUB shellsort() STATIC
  DIM gap AS INT
  DIM j AS INT
  DIM v AS INT
  gap = 121
  DO WHILE gap > 0
    FOR i AS INT = gap TO COUNT - 1
      v = values(i)
      j = i
      DO WHILE j >= gap
        IF values(j - gap) <= v THEN EXIT DO
        values(j) = values(j - gap)
        j = j - gap
      LOOP
      values(j) = v
    NEXT i
    gap = gap / 3
  LOOP
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
FOR n AS INT = 0 TO COUNT - 1
  values(n) = CINT(roll())
NEXT n

POKE $D7FE, 0
CALL shellsort()
POKE $D7FE, 0

FOR n = 0 TO COUNT - 1
  CALL fold(CWORD(values(n)))
NEXT n
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

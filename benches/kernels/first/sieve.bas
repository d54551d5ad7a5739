' Sieve of Eratosthenes over 12000 byte flags.

DIM seed AS BYTE
DIM sum1 AS WORD
DIM sum2 AS WORD

SUB fold(v AS WORD) STATIC
  sum1 = sum1 + v
  sum2 = sum2 + sum1
END SUB

DIM flags(12000) AS BYTE
DIM limit AS WORD

FUNCTION sieve AS WORD () STATIC
  DIM count AS WORD
  DIM k AS WORD
  count = 0
  FOR i AS WORD = 0 TO limit
    flags(i) = 1
  NEXT i
  FOR i = 2 TO limit
    IF flags(i) THEN
      count = count + 1
      k = i + i
      DO WHILE k <= limit
        flags(k) = 0
        k = k + i
      LOOP
    END IF
  NEXT i
  RETURN count
END FUNCTION

seed = PEEK(2023)
sum1 = 0
sum2 = 0
limit = 12031 - seed

POKE $D7FE, 0
CALL fold(sieve())
POKE $D7FE, 0

FOR n AS WORD = 0 TO limit
  CALL fold(flags(n))
NEXT n
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

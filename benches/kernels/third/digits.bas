' Work out a large factorial in base 100, and show scores in decimal.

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

DIM number(120) AS BYTE
DIM used AS BYTE

SUB times(factor AS BYTE) STATIC
  DIM carry AS WORD
  carry = 0
  FOR i AS BYTE = 0 TO used - 1
    carry = carry + CWORD(number(i)) * factor
    number(i) = CBYTE(carry MOD 100)
    carry = carry / 100
  NEXT i
  IF carry > 0 THEN number(used) = CBYTE(carry) : used = used + 1
END SUB

SUB show(score AS WORD, row AS BYTE) STATIC
  FOR place AS BYTE = 0 TO 4
    CHARAT 4 - place, row, 48 + CBYTE(score MOD 10)
    score = score / 10
  NEXT place
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
number(0) = seed
used = 1

POKE $D7FE, 0
FOR n AS BYTE = 2 TO 80
  CALL times(n)
  CALL show(roll(), n AND 15)
NEXT n
POKE $D7FE, 0

FOR n = 0 TO used - 1
  CALL fold(number(n))
NEXT n
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

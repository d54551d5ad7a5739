' Interpret a random script for a stack machine of ten instructions, for 15,000 steps.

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

DIM script(256) AS BYTE
DIM stack(16) AS WORD
DIM flags(8) AS WORD
DIM position AS BYTE
DIM depth AS BYTE

FUNCTION operand AS BYTE () STATIC
  operand = script(position)
  position = position + 1
END FUNCTION

SUB push(value AS WORD) STATIC
  depth = (depth + 1) AND 15
  stack(depth) = value
END SUB

FUNCTION pop AS WORD () STATIC
  pop = stack(depth)
  depth = (depth - 1) AND 15
END FUNCTION

SUB perform() STATIC
  DIM top AS WORD
  DIM distance AS BYTE
  SELECT CASE operand()
    CASE 0
      CALL push(operand())
    CASE 1
      CALL push(flags(operand() AND 7))
    CASE 2
      top = pop()
      flags(operand() AND 7) = top
    CASE 3
      top = pop()
      stack(depth) = stack(depth) + top
    CASE 4
      top = pop()
      stack(depth) = stack(depth) - top
    CASE 5
      top = pop()
      stack(depth) = stack(depth) XOR top
    CASE 6
      CALL push(stack(depth))
    CASE 7
      stack(depth) = SHL(stack(depth), 1) + 1
    CASE 8
      distance = operand()
      IF (pop() AND 1) = 0 THEN position = position + distance
    CASE ELSE
      CALL fold(stack(depth))
  END SELECT
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
FOR n AS BYTE = 0 TO 255
  script(n) = CBYTE(roll()) MOD 10
NEXT n
MEMSET @stack, 32, 0
MEMSET @flags, 16, 0
position = 0
depth = 0

POKE $D7FE, 0
FOR tick AS WORD = 1 TO 15000
  CALL perform()
NEXT tick
POKE $D7FE, 0

FOR n = 0 TO 7
  CALL fold(flags(n))
NEXT n
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

' Keep 400 timed events in a binary heap, taking the earliest and adding a later one.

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

DIM due(401) AS WORD
DIM size AS INT

SUB add(time AS WORD) STATIC
  DIM at AS INT, parent AS INT
  size = size + 1
  at = size
  DO WHILE at > 1
    parent = at / 2
    IF due(parent) <= time THEN EXIT DO
    due(at) = due(parent)
    at = parent
  LOOP
  due(at) = time
END SUB

FUNCTION take AS WORD () STATIC
  DIM first AS WORD, last AS WORD, at AS INT, child AS INT
  first = due(1)
  last = due(size)
  size = size - 1
  at = 1
  DO
    child = at * 2
    IF child > size THEN EXIT DO
    IF child < size THEN
      IF due(child + 1) < due(child) THEN child = child + 1
    END IF
    IF due(child) >= last THEN EXIT DO
    due(at) = due(child)
    at = child
  LOOP
  due(at) = last
  RETURN first
END FUNCTION

DIM now AS WORD
seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
size = 0

POKE $D7FE, 0
FOR n AS INT = 1 TO 400
  CALL add(roll() AND 1023)
NEXT n
FOR n = 1 TO 600
  now = take()
  CALL fold(now)
  CALL add(now + (roll() AND 1023))
NEXT n
POKE $D7FE, 0
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

' Pack a level of 2,000 cells into runs and literals, and unpack it again, six times over.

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

CONST CELLS = 2000

DIM level(CELLS) AS BYTE
DIM packed(4000) AS BYTE
DIM source AS WORD
DIM target AS WORD
DIM length AS WORD

SUB emit(value AS BYTE) STATIC
  packed(target) = value
  target = target + 1
END SUB

FUNCTION fetch AS BYTE () STATIC
  fetch = packed(source)
  source = source + 1
END FUNCTION

SUB pack() STATIC
  DIM value AS BYTE
  DIM count AS BYTE
  source = 0
  target = 0
  DO WHILE source < CELLS
    value = level(source)
    count = 0
    DO
      count = count + 1
      source = source + 1
      IF source = CELLS OR count = 127 THEN EXIT DO
    LOOP WHILE level(source) = value
    IF count > 1 THEN CALL emit(count OR 128)
    CALL emit(value)
  LOOP
  CALL emit(128)
  length = target
END SUB

SUB unpack(shade AS BYTE) STATIC
  DIM code AS BYTE
  DIM value AS BYTE
  source = 0
  target = 0
  DO
    code = fetch()
    IF code = 128 THEN EXIT SUB
    IF code < 128 THEN
      level(target) = code XOR shade
      target = target + 1
    ELSE
      value = fetch() XOR shade
      FOR i AS BYTE = 1 TO code AND 127
        level(target) = value
        target = target + 1
      NEXT i
    END IF
  LOOP
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
DIM tile AS BYTE
tile = 0
FOR n AS WORD = 0 TO CELLS - 1
  IF (roll() AND 3) = 0 THEN tile = CBYTE(roll() AND 63)
  level(n) = tile
NEXT n

POKE $D7FE, 0
FOR turn AS BYTE = 1 TO 6
  CALL pack()
  CALL unpack(turn)
NEXT turn
POKE $D7FE, 0

FOR n = 0 TO CELLS - 1
  CALL fold(level(n))
NEXT n
CALL fold(length)
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

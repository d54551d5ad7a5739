' Move 32 sprites, sort them by height and deal them out to eight hardware sprites, for 150 frames.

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

CONST ACTORS = 32

DIM across(ACTORS) AS WORD
DIM down(ACTORS) AS BYTE
DIM speed(ACTORS) AS BYTE
DIM order(ACTORS) AS BYTE
DIM shown_x(ACTORS) AS BYTE
DIM shown_y(ACTORS) AS BYTE
DIM shown_high(ACTORS) AS BYTE
DIM shown AS BYTE
DIM dropped AS WORD

SUB advance() STATIC
  FOR i AS BYTE = 0 TO ACTORS - 1
    down(i) = down(i) + speed(i)
    across(i) = across(i) + 3
    IF across(i) >= 344 THEN across(i) = 0
  NEXT i
END SUB

SUB arrange() STATIC
  DIM j AS BYTE
  DIM actor AS BYTE
  FOR i AS BYTE = 1 TO ACTORS - 1
    actor = order(i)
    j = i
    DO WHILE j > 0
      IF down(order(j - 1)) <= down(actor) THEN EXIT DO
      order(j) = order(j - 1)
      j = j - 1
    LOOP
    order(j) = actor
  NEXT i
END SUB

SUB deal() STATIC
  DIM actor AS BYTE
  DIM high AS BYTE
  DIM mask AS BYTE
  shown = 0
  high = 0
  FOR i AS BYTE = 0 TO ACTORS - 1
    actor = order(i)
    IF down(actor) < 30 OR down(actor) > 249 THEN CONTINUE FOR
    IF shown >= 8 THEN
      IF down(actor) - shown_y(shown - 8) < 42 THEN
        dropped = dropped + 1
        CONTINUE FOR
      END IF
    END IF
    mask = SHL(1, shown AND 7)
    IF across(actor) > 255 THEN high = high OR mask ELSE high = high AND (mask XOR 255)
    shown_x(shown) = CBYTE(across(actor))
    shown_y(shown) = down(actor)
    shown_high(shown) = high
    shown = shown + 1
  NEXT i
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
dropped = 0
FOR n AS BYTE = 0 TO ACTORS - 1
  across(n) = roll() AND 255
  down(n) = CBYTE(roll())
  speed(n) = CBYTE(roll() AND 7) - 3
  order(n) = n
NEXT n

POKE $D7FE, 0
FOR frame AS BYTE = 1 TO 150
  CALL advance()
  CALL arrange()
  CALL deal()
NEXT frame
POKE $D7FE, 0

FOR n = 0 TO shown - 1
  CALL fold(shown_x(n))
  CALL fold(shown_y(n))
  CALL fold(shown_high(n))
NEXT n
CALL fold(dropped)
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0

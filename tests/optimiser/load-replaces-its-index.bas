' The result of a load takes over the variable that was its index.
DIM after(4) AS BYTE @after_data
DIM states(4) AS BYTE
DIM waits(4) AS BYTE

FOR i AS BYTE = 0 TO 3
  states(i) = (PEEK(2023) + i) AND 3
  waits(i) = 1 + (i AND 1)
NEXT i
FOR turn AS BYTE = 1 TO PEEK(2023) / 16
  FOR i = 0 TO 3
    state = states(i)
    waits(i) = waits(i) - 1
    IF waits(i) = 0 THEN state = after(state)
    CHARAT i, turn, 48 + state
  NEXT i
NEXT turn
END

after_data:
DATA AS BYTE 5, 6, 7, 8

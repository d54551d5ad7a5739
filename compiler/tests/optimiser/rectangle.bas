' The rows are filled side by side.
DIM frames AS BYTE
DO
  FOR y AS BYTE = 2 TO 4
    FOR x AS BYTE = 5 TO 24 : CHARAT x, y, 160 : NEXT x
  NEXT y
  frames = frames + 1
LOOP UNTIL frames = 50

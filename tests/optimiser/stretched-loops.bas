' Tight loops that take several turns for each test: to the end, left early, and of a prime length.
DIM bytes(120) AS BYTE
DIM total AS WORD, found AS WORD
FOR round AS BYTE = 1 TO 100
  FOR i AS BYTE = 0 TO 119
    bytes(i) = i + round
  NEXT i
  FOR i = 0 TO 119
    IF bytes(i) = 110 THEN EXIT FOR
  NEXT i
  found = found + i
  FOR i = 1 TO 113
    total = total + bytes(i)
  NEXT i
NEXT round
PRINT found; " "; total; " "; i

' The inner loop tests its counter once in five turns.
FOR round AS BYTE = 1 TO 100
  FOR i AS BYTE = 0 TO 39 : POKE 1024, i : NEXT i
NEXT round

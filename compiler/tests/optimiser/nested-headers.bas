' The FOR at the top of the DO stays a counted loop of its own.
DO
  FOR i AS BYTE = 0 TO 99 : POKE 1024, i : NEXT i
LOOP UNTIL PEEK(1024)

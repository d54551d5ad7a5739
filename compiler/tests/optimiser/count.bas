' The first loop counts down in a byte. The second ends on its limit plus one, which may wrap to zero.
FOR n AS INT = 1001 TO 1200 : POKE 1024, 255 : NEXT n
FOR i AS BYTE = PEEK(1025) TO PEEK(1024) : POKE 1026, i : NEXT i
POKE 1027, i

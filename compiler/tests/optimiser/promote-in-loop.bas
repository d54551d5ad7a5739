' The total is read elsewhere, so it is in memory, but not while the loop runs.
DIM total AS WORD
SUB sum(n AS BYTE) STATIC
  FOR i AS BYTE = 0 TO n : total = total + i : NEXT i
END SUB
CALL sum(PEEK(1024))
CALL sum(PEEK(1025))
POKE 1026, CBYTE(total)

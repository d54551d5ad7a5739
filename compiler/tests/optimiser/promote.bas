' The shared counter leaves memory. The count of calls is read before it is written, so it stays.
DIM i AS BYTE
SUB bar(row AS BYTE) STATIC
  DIM calls AS BYTE
  calls = calls + 1
  FOR i = 0 TO calls : CHARAT i, row, i : NEXT i
END SUB
FOR i = 0 TO 99 : POKE 1024, i : NEXT i
CALL bar(PEEK(1024) AND 7)
CALL bar(PEEK(1025) AND 7)

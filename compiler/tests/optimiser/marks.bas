' The product stays between the marks.
DIM a AS BYTE
a = PEEK(1024)
FOR i AS BYTE = 0 TO 99
  POKE $D7FE, 0
  POKE 1025, a * a
NEXT i

' The small function is copied into the loop. The other loses its constant parameter and its unused result.
FUNCTION half AS BYTE (n AS BYTE) STATIC
  RETURN SHR(n, 1)
END FUNCTION
FUNCTION show AS BYTE (n AS BYTE, row AS BYTE) STATIC
  CHARAT n, row, 81 : CHARAT n, row + 1, 82 : CHARAT n, row + 2, 83
  RETURN n
END FUNCTION
DIM unused AS BYTE
FOR i AS BYTE = 0 TO 99 : POKE 1024, half(i) + half(PEEK(1025)) : NEXT i
unused = show(1, 3)
unused = show(2, 3)

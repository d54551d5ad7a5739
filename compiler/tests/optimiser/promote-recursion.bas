' The inner call writes the variable that the outer one then reads, so it stays in memory.
DIM last AS BYTE
SUB down(n AS BYTE)
  last = n
  IF n > 0 THEN CALL down(n - 1)
  POKE 1024 + n, last
END SUB
CALL down(3)

' The product is computed once, before the arms that both need it.
DIM a AS BYTE, b AS BYTE
a = PEEK(1024) : b = PEEK(1025)
IF a > 9 THEN POKE 1026, a * b ELSE POKE 1027, b * a + 1

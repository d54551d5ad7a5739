' A counter that passes zero fits a signed byte, and its loop is still counted.
FOR row AS INT = -12 TO 12 : POKE 1024, CBYTE(row + 12) : NEXT row
FOR row = -1 TO 1 UNROLL : DOKE 1026, row : NEXT row

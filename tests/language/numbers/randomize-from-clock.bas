' The clock is $121112, so the two halves agree.
RANDOMIZE TI()
FOR i AS BYTE = 1 TO 10
  PRINT RNDB(), RNDW(), RNDL()
NEXT i
RANDOMIZE $121112
FOR i = 1 TO 10
  PRINT RNDB(), RNDW(), RNDL()
NEXT i

' A loop of one turn needs no copy.
FOR i AS BYTE = 5 TO 6 STEP 2 : POKE 1024, i : NEXT i
POKE 1025, i

' Swapping brings no new value into the array, so the test of an element folds.
DIM order(8) AS BYTE
DIM first AS BYTE
FOR i AS BYTE = 0 TO 7 : order(i) = i : NEXT i
first = order(0) : order(0) = order(PEEK(1024) AND 7) : order(5) = first
IF order(PEEK(1025) AND 7) > 7 THEN POKE 1026, 1

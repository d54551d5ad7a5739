DIM old(20, 10) AS BYTE
DIM fresh(20, 10) AS BYTE
FOR y AS BYTE = 0 TO 9 : FOR x AS BYTE = 0 TO 19 : fresh(x, y) = 7 : NEXT x : NEXT y
FOR y = 0 TO 9 : FOR x = 0 TO 19 : old(x, y) = fresh(x, y) : NEXT x : NEXT y
POKE 1024, old(3, 4)

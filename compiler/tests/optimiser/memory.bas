' A field is not loaded again after a store to another field, but is after a store that may be to it.
TYPE Ship
  x AS BYTE
  y AS BYTE
END TYPE
DIM ships(8) AS Ship
DIM i AS BYTE, j AS BYTE
i = PEEK(1024) AND 7 : j = PEEK(1025) AND 7
ships(i).x = 1
ships(i).x = PEEK(1026)
ships(j).y = 5
POKE 1027, ships(i).x
ships(j).x = 6
POKE 1028, ships(i).x + ships(i).y

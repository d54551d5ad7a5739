DIM x AS BYTE, y AS BYTE
x = PEEK(1024) : y = PEEK(1025)
DO WHILE x < 200
  POKE 1026, x + y * 7
  x = x + 3
LOOP

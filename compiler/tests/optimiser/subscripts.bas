' The first x + 1 cannot wrap and moves to the offset. The second can, and stays.
DIM cells(256) AS BYTE
DIM x AS BYTE
x = PEEK(1024) AND 63 : cells(x + 1) = 1
x = PEEK(1025) : POKE 1026, cells(x + 1)

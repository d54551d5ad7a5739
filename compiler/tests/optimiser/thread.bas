' The flag and its test go.
DIM hit AS BYTE
hit = 0
IF PEEK(1024) = 81 THEN POKE 1025, 32 : hit = 1
IF hit THEN POKE 1026, 1 ELSE POKE 1027, 1

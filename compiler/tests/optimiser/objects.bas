' An array that is only given constants becomes a table, and one that is never read goes.
DIM steps(4) AS BYTE
DIM unread(9) AS BYTE
steps(0) = 1 : steps(1) = 40 : steps(2) = 255 : steps(3) = 216
unread(PEEK(1024) AND 7) = 1
POKE 1025, steps(PEEK(1024) AND 3) + steps(1)

' Constants meet, and what is cut to a byte is computed in one.
DIM w AS WORD
w = PEEK(1024)
POKE 1025, CBYTE((w + 300) * 4 - 7 + 2 * 3)
POKE 1026, CBYTE(w / 8 + w MOD 16)

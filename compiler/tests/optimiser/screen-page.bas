' The POKE may move the screen, so the page is loaded.
POKE 600 + CWORD(PEEK(1024) AND 63), 4
CHARAT 1, 1, 81

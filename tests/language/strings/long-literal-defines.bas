' With no DIM, a string has room for all of its first literal, even past 96 characters.
banner$ = "0123456789abcdefghij0123456789abcdefghij0123456789abcdefghij0123456789abcdefghij0123456789abcdefghij<the very end>"
PRINT LEN(banner$)
PRINT RIGHT$(banner$, 14)
PRINT CHR$(PEEK(@banner$ + LEN(banner$)))

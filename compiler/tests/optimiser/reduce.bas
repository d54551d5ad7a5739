DIM stride AS BYTE
stride = PEEK(1024) + 3
FOR i AS BYTE = 0 TO 99 : POKE 1025, stride * i : NEXT i

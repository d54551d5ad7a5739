' One division gives both results, in either order, at each width, and only for the same operands.
DIM ten AS BYTE, b AS BYTE, w AS WORD, l AS LONG
ten = PEEK(2023) - 22
b = ten * 12 + 7
PRINT b / ten; " "; b MOD ten
w = CWORD(ten) * 5432 + 1
POKE 1064, CBYTE(w MOD ten) + 48
POKE 1065, CBYTE(w / ten AND 7) + 48
POKE 1066, CBYTE(w / (ten * CWORD(700))) + 48
POKE 1067, CBYTE(w MOD (ten * CWORD(700)) AND 7) + 48
POKE 1068, CBYTE(w MOD 7) + 48
l = CLONG(w) * 100 + 99
FOR place AS BYTE = 0 TO 6
  POKE 1110 - place, CBYTE(l MOD 10) + 48
  l = l / 10
NEXT place

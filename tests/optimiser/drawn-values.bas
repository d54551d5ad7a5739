' A colour that CHARAT has drawn cannot be read back: colour memory keeps only four bits.
DIM turns AS BYTE, shade AS BYTE, a AS BYTE, b AS BYTE, c AS BYTE

FOR colour AS BYTE = PEEK(2023) AND 3 TO 250 STEP 40
  CHARAT 39, 0, 81, colour
  turns = turns + 1
NEXT colour
PRINT turns

shade = PEEK(2023) + 133
CHARAT 38, 0, 81, shade
a = PEEK(2022) + 1 : b = PEEK(2021) + 2 : c = PEEK(2020) + 3
IF a = 33 THEN shade = shade + 16 : CHARAT 38, 0, 81, shade
PRINT (a XOR b XOR c) + a + b + c + shade

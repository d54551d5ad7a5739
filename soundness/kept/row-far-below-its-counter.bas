' prints: 1
SUB draw ()
  DIM i AS BYTE
  FOR i = 136 TO 139
    CHARAT 1, 6 + (i - 135), 1, i - 131
  NEXT
END SUB
CALL draw()
PRINT "{home}"; PEEK(1024 + 281);

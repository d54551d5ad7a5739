' prints: 2
DIM i AS BYTE, total AS BYTE
DO WHILE i < 1 + (CINT(8) AND PEEK(49152) * 0)
  total = total + 2 + PEEK(49152)
  i = i + 2
LOOP
PRINT "{home}"; total;

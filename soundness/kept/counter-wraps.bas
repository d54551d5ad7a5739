' prints: 256 0
n = 256 + PEEK(49152) * 0 - 256
FOR i AS BYTE = 0 TO 255
  n = n + 1
NEXT
PRINT "{home}"; n; "{home}"; i;

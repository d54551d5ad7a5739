' The INT counter, its comparison and its division fit a byte, and the mask changes nothing.
FOR i AS INT = 0 TO 99
  IF i > 20 THEN POKE 1024, CBYTE((i AND 127) / 7)
NEXT i

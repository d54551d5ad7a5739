' Both the argument and the result always fit a byte. The remainder of at most 40 needs no division.
FUNCTION following AS INT (column AS INT) STATIC
  CHARAT column, 0, 32 : CHARAT column, 1, 32
  RETURN (column + 1) MOD 40
END FUNCTION
DOKE 1030, following(39)
DOKE 1032, following(PEEK(1024) AND 15)

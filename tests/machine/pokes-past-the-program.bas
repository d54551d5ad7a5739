' Speed gives way to size where tables would lie in memory that the program POKEs.
SUB wipe(first AS WORD) STATIC
  FOR address AS WORD = first TO first + 2047
    POKE address, 0
  NEXT address
END SUB

CALL wipe($0D00)
PRINT RND()

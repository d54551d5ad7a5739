' Routines follow the last ORIGIN, however little room there is before the first.
SUB show(n AS LONG) STATIC
  PRINT "{home}"; n * 3 + 0
  PRINT "{home}"; n * 4 + 1
  PRINT "{home}"; n * 5 + 2
  PRINT "{home}"; n * 6 + 3
  PRINT "{home}"; n * 7 + 4
  PRINT "{home}"; n * 8 + 5
  PRINT "{home}"; n * 9 + 6
  PRINT "{home}"; n * 10 + 7
END SUB

CALL show(PEEK(2023))
END
ORIGIN $0860
ASM
  dc.b 1, 2, 3
END ASM

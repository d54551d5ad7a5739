' Word counters that walk through memory: from the middle of a page, to the end of one, and to a limit not known.
DIM bytes(900) AS BYTE
DIM total AS WORD

SUB show() STATIC
  PRINT total
  total = 0
END SUB

FOR i AS WORD = 0 TO 899
  bytes(i) = CBYTE(i) AND 3
NEXT i
FOR i = 250 TO 767
  total = total + bytes(i)
NEXT i
CALL show()
FOR extra AS BYTE = 0 TO 2
  FOR i = 0 TO CWORD(PEEK(2023)) * 16 - 2 + extra
    total = total + PEEK(@bytes + i)
  NEXT i
  CALL show()
NEXT extra
FOR i = 0 TO 899
  IF bytes(i) = 3 THEN total = total + 1
  IF total = 200 THEN EXIT FOR
NEXT i
PRINT i

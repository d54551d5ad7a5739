DIM k$ AS STRING * 1
DIM b AS BYTE
FOR i AS BYTE = 1 TO 10
  DO
    GET k$
  LOOP WHILE k$ = ""
  PRINT LEN(k$), ASC(k$)
NEXT i
DO
  GET b
  PRINT "byte", b
LOOP

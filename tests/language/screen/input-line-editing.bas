DIM s$ AS STRING * 30
DIM t$ AS STRING * 3
FOR i AS BYTE = 1 TO 5
  INPUT "text? "; s$
  PRINT "["; s$; "]"; LEN(s$)
NEXT i
INPUT t$
PRINT "["; t$; "]"
INPUT s$
PRINT ASC(s$); " "; LEN(s$)
INPUT "row: "; s$;
PRINT "["; s$; "]"

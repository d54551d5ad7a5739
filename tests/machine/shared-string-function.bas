' A handler and the main program both use a string function, LONG products and FLOATs.
OPTION FASTINTERRUPT
DIM a$ AS STRING * 30
DIM h$ AS STRING * 30
DIM g AS FLOAT
DIM bad AS WORD
DIM cnt AS LONG
FUNCTION w$ AS STRING * 12 (s$ AS STRING * 8, k AS LONG)
  RETURN s$ + STR$(k * k MOD 1000)
END FUNCTION
ON RASTER 50 GOSUB tick
RASTER INTERRUPT ON
FOR i AS WORD = 1 TO 150
  a$ = w$("ab", i) + "!"
  IF a$ <> "ab" + STR$(CLONG(i) * i MOD 1000) + "!" THEN bad = bad + 1
  IF CINT(CFLOAT(i) * 2.5 / 1.25) <> i * 2 THEN bad = bad + 256
NEXT
RASTER INTERRUPT OFF
PRINT bad; " "; LEFT$(h$, 2)
END
tick:
cnt = cnt + 1
h$ = w$("zz", cnt) : g = CFLOAT(cnt) * 1.1
RETURN

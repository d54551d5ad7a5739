' The start-up code leaves room for an ORIGIN just after it, however much it has to do.
GOTO start
ORIGIN $0820
ASM
  ds.b 63, 255
END ASM
start:
DIM counts(2000) AS BYTE
DIM x AS FLOAT
ON RASTER 100 GOSUB tick
x = RND() * RND()
FOR i AS WORD = 0 TO 1999
  counts(i) = counts(i) + 1
NEXT i
PRINT counts(PEEK(2023)); " "; PEEK($0820); " "; x < 1.0; " "; TI() < 100
END
tick:
  RETURN

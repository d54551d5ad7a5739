' A lone wait for a raster line passes once a frame, however little is done between two of them.
' Fifty frames are 59 or 60 jiffies, and each line of output is in tens of jiffies.
DIM start AS LONG
DIM n AS BYTE

SUB report () STATIC
  PRINT (TI() - start + 5) / 10
  start = TI()
END SUB

SUB next_frame () STATIC
  DO WHILE PEEK($D012) <> 252 : LOOP
END SUB

start = TI()
FOR n = 1 TO 50
  DO : LOOP UNTIL SCAN() = 252
NEXT
CALL report()

FOR n = 1 TO 50
  CALL next_frame()
NEXT
CALL report()

' The low byte is 0 twice a frame.
n = 0
DO
  DO : LOOP UNTIL CBYTE(SCAN()) = 0
  n = n + 1
LOOP UNTIL n = 100
CALL report()

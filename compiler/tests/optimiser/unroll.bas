DIM dx(4) AS BYTE @dx_data
FOR turn AS BYTE = 1 TO 50
  FOR d AS BYTE = 0 TO 3 : POKE 1024, turn + dx(d) : NEXT d
NEXT turn
dx_data:
DATA AS BYTE 0, 1, 0, 255

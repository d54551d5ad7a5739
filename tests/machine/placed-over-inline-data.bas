' A variable at an address and an array on inline DATA may be the same bytes.
OPTION INLINEDATA
DIM by_label(2) AS BYTE @bytes
DIM by_address(2) AS BYTE @ $1000
GOTO start
ORIGIN $1000
bytes:
DATA AS BYTE 1, 2
start:
by_label(1) = 5
by_address(1) = 9
PRINT by_label(1)

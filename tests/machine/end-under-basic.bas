' The exit works where BASIC's ROM comes back over it.
GOTO start
ORIGIN $A100
start:
PRINT "high"

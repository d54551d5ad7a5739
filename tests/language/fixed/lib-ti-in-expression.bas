' The top two bytes of the clock do not change during this run.
PRINT SHR(TI(), 8), SHR(0 + TI(), 8), SHR(ABS(TI()), 8)

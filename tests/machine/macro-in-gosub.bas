' A macro is defined before the blocks that follow it in the source, also when it stands in a GOSUB target.
DIM value AS BYTE
GOTO start

define:
  ASM
    MAC bump
    inc {value}
    ENDM
  END ASM
  RETURN

start:
ON RASTER 100 GOSUB tick
GOSUB define
ASM
  bump
END ASM
PRINT value
END

tick:
  RETURN

' A method reads its record afresh each time if a handler changes it, or if it lies over a chip.
TYPE Gauge
  level AS BYTE
  SUB await(wanted AS BYTE) STATIC
    DO : LOOP UNTIL THIS.level = wanted
    ASM
      nop
    END ASM
  END SUB
END TYPE
DIM frames AS Gauge
DIM beam AS Gauge @ $D012

ON RASTER 100 GOSUB tick
RASTER INTERRUPT ON
CALL frames.await(3)
PRINT "third frame"
CALL beam.await(200)
PRINT "line 200"
END

tick:
  frames.level = frames.level + 1
  RETURN

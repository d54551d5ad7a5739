' A GOSUB target shares the local labels of the code around it.
DIM value AS BYTE
GOSUB fetch
PRINT value
END

ASM
.table
  dc.b 42
END ASM
END

fetch:
  ASM
    lda .table
    sta {value}
  END ASM
  RETURN

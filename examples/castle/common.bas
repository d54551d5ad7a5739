' Small things that every part uses.

SHARED CONST TRUE = 255
SHARED CONST FALSE = 0

FUNCTION high_byte AS BYTE (value AS WORD) SHARED
  RETURN CBYTE(SHR(value, 8))
END FUNCTION

' So many 256ths of a value.
FUNCTION part_of AS BYTE (value AS BYTE, fraction AS BYTE) SHARED
  RETURN high_byte(CWORD(value) * fraction)
END FUNCTION

' The rest are for the functions that make tables, and so run only in the compiler.

FUNCTION rounded AS LONG (value AS FLOAT) SHARED
  RETURN CLONG(value + 0.5)
END FUNCTION

' Where a letter first stands in a legend, counted from 0. One that is not there gives 0.
FUNCTION place_in AS BYTE (legend AS STRING * 48, letter AS STRING * 1) SHARED
  FOR place AS BYTE = 0 TO LEN(legend) - 1
    IF MID$(legend, place, 1) = letter THEN RETURN place
  NEXT
  RETURN 0
END FUNCTION

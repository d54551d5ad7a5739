' The tables that turn angles and distances into columns and heights, with no division at run time.
'
' Angles are in 1024ths of a turn. A BYTE holds one within its quadrant, and its top bit tells the octant.
' A ray's major axis is the one that it follows more closely, and the other is its minor axis.
'
' Distances are multiplied and divided as logarithms. One is a WORD whose high byte counts 32 to a doubling, from
' 0 at an eighth of a cell. That byte of the distance straight ahead is a depth.

SHARED CONST OCTANT = 128
CONST FINE_ANGLE = 0.00613592   ' in radians
CONST DOUBLING = 8192
CONST NEAREST_DISTANCE = 32.0

' How many columns wide a wall looks from one cell away. It looks twice as many pixels high.
CONST FOCAL_LENGTH = 32

FUNCTION as_logarithm AS WORD (factor AS FLOAT)
  RETURN CWORD(rounded(LOG(factor) / LOG(2.0) * DOUBLING))
END FUNCTION

' Each whole number stands for the middle of its 256th of a cell.
FUNCTION short_logarithm AS WORD (distance AS BYTE)
  RETURN as_logarithm((MAX(distance, 1) + 0.5) / NEAREST_DISTANCE)
END FUNCTION

DIM SHARED logarithm(256) AS WORD = TABLE short_logarithm

FUNCTION logarithm_of AS WORD (distance AS WORD) SHARED
  DIM doublings AS WORD = 0
  DO WHILE distance > 255
    distance = SHR(distance, 1)
    doublings += DOUBLING
  LOOP
  RETURN logarithm(CBYTE(distance)) + doublings
END FUNCTION

' What is left of 1 after so many 32nds of a halving.
FUNCTION halved AS FLOAT (steps AS FLOAT)
  RETURN EXP(steps * LOG(0.5) / 32)
END FUNCTION

FUNCTION fraction_after AS BYTE (steps AS BYTE)
  RETURN CBYTE(MIN(rounded(256 * halved(steps)), 255))
END FUNCTION

DIM fraction(256) AS BYTE = TABLE fraction_after

' The smaller number over the larger, in 256ths.
FUNCTION ratio AS BYTE (smaller AS BYTE, larger AS BYTE) SHARED
  RETURN fraction(high_byte(logarithm(larger)) - high_byte(logarithm(smaller)))
END FUNCTION

FUNCTION from_major_axis AS FLOAT (angle AS BYTE)
  RETURN (MIN(angle, 255 - angle) + 0.5) * FINE_ANGLE
END FUNCTION

FUNCTION slope_at AS BYTE (angle AS BYTE)
  RETURN CBYTE(rounded(256 * TAN(from_major_axis(angle))))
END FUNCTION

FUNCTION major_stretch_at AS WORD (angle AS BYTE)
  RETURN as_logarithm(1 / COS(from_major_axis(angle)))
END FUNCTION

FUNCTION minor_stretch_at AS WORD (angle AS BYTE)
  ' Rounding changes a slight slope by a large part, so this must follow the slope that is really cast.
  IF slope_at(angle) < 16 THEN RETURN as_logarithm(256.0 / slope_at(angle))
  RETURN as_logarithm(1 / SIN(from_major_axis(angle)))
END FUNCTION

' How far a ray goes along its minor axis for one cell along its major axis.
DIM SHARED slope_of(256) AS BYTE = TABLE slope_at
' How much longer a ray is than its run along each axis, as a logarithm.
DIM SHARED major_stretch(256) AS WORD = TABLE major_stretch_at
DIM SHARED minor_stretch(256) AS WORD = TABLE minor_stretch_at

' The columns are evenly spaced on a flat screen, not in angle, which keeps walls straight.
FUNCTION column_angle AS INT (column AS BYTE)
  RETURN CINT(ATN((column + 0.5 - COLUMNS / 2) / FOCAL_LENGTH) / FINE_ANGLE)
END FUNCTION

FUNCTION column_foreshortening AS WORD (column AS BYTE)
  RETURN 0 - major_stretch_at(CBYTE(column_angle(column)))
END FUNCTION

' A column's angle from the heading, and the logarithm of its cosine, which turns a ray's length into depth.
DIM SHARED angle_of(COLUMNS) AS INT = TABLE column_angle
DIM SHARED foreshortening(COLUMNS) AS WORD = TABLE column_foreshortening

FUNCTION arctangent_after AS BYTE (steps AS BYTE)
  RETURN CBYTE(ATN(halved(steps + 0.5)) / FINE_ANGLE)
END FUNCTION

FUNCTION half_columns_at AS BYTE (angle AS BYTE)
  RETURN CBYTE(rounded(COLUMNS + 2 * FOCAL_LENGTH * TAN((angle + 0.5 - OCTANT) * FINE_ANGLE)) + 128)
END FUNCTION

' The angle from the major axis, by the logarithm of the major distance over the minor.
DIM SHARED arctangent(256) AS BYTE = TABLE arctangent_after
' Where an angle from the heading, plus OCTANT, falls on the screen: in half columns, plus 128.
DIM SHARED half_columns(256) AS BYTE = TABLE half_columns_at

' The sizes that have a scaler, as half of a wall's height in pixels. Past the view's edge they can be sparser.
SHARED CONST SIZE_COUNT = 41
DIM SHARED half_height(SIZE_COUNT) AS BYTE = _
  2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, _
  26, 28, 30, 32, 34, 36, 38, 40, 44, 48, 52, 56, 60, 64, 72, 80, 88, 96

FUNCTION nearest_size AS BYTE (depth AS BYTE)
  DIM wanted AS FLOAT = FOCAL_LENGTH * (256 / NEAREST_DISTANCE) * halved(depth + 0.5)
  FOR size AS BYTE = 0 TO SIZE_COUNT - 2
    IF 2 * wanted < half_height(size) + half_height(size + 1) THEN RETURN size
  NEXT
  RETURN SIZE_COUNT - 1
END FUNCTION

DIM SHARED size_at(256) AS BYTE = TABLE nearest_size

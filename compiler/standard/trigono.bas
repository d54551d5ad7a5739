' Trigonometry, in radians.
'
' An angle is reduced to within an eighth of a turn of a whole number of quarter turns, where a short Taylor series
' is as exact as a FLOAT. A quarter turn is taken off in two parts, of which the first multiplies exactly.

SHARED CONST PI = 3.14159

' The sine of an angle plus a number of quarter turns.
FUNCTION turned_sine AS FLOAT (angle AS FLOAT, turns AS BYTE) STATIC
  CONST QUARTERS_IN_A_RADIAN = 0.63661977
  CONST QUARTER_HIGH = 1.5703125
  CONST QUARTER_LOW = 4.83826795e-4
  DIM quarters AS FLOAT, square AS FLOAT, result AS FLOAT

  quarters = FLOOR(angle * QUARTERS_IN_A_RADIAN + 0.5)
  angle = angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW
  turns = turns + CBYTE(quarters)
  square = angle * angle
  IF turns AND 1 THEN
    result = 1.0 + square * (square * (1.0 / 24.0 + square * (square * (1.0 / 40320.0) - 1.0 / 720.0)) - 0.5)
  ELSE
    result = angle + angle * square * (square * (1.0 / 120.0 - square * (1.0 / 5040.0)) - 1.0 / 6.0)
  END IF
  IF turns AND 2 THEN RETURN 0.0 - result
  RETURN result
END FUNCTION

FUNCTION SIN AS FLOAT (angle AS FLOAT) STATIC SHARED
  RETURN turned_sine(angle, 0)
END FUNCTION

FUNCTION COS AS FLOAT (angle AS FLOAT) STATIC SHARED
  RETURN turned_sine(angle, 1)
END FUNCTION

FUNCTION TAN AS FLOAT (angle AS FLOAT) STATIC SHARED
  RETURN turned_sine(angle, 0) / turned_sine(angle, 1)
END FUNCTION

' The slope is measured from the nearest of 0, 45 and 90 degrees, which leaves at most 0.414 for the series.
FUNCTION ATN AS FLOAT (slope AS FLOAT) STATIC SHARED
  DIM rest AS FLOAT, angle AS FLOAT, square AS FLOAT, series AS FLOAT

  rest = ABS(slope)
  IF rest > 2.4142136 THEN
    angle = 1.5707963
    rest = -1.0 / rest
  ELSEIF rest > 0.4142136 THEN
    angle = 0.78539816
    rest = (rest - 1.0) / (rest + 1.0)
  ELSE
    angle = 0.0
  END IF
  square = rest * rest
  series = 1.0 / 9.0 + square * (square * (1.0 / 13.0) - 1.0 / 11.0)
  series = square * (1.0 / 5.0 + square * (square * series - 1.0 / 7.0)) - 1.0 / 3.0
  angle = angle + (rest + rest * square * series)
  IF slope < 0.0 THEN RETURN -angle
  RETURN angle
END FUNCTION

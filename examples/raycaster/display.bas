' Two multicolour text screens, and a font in which a wall can end on any line of a character.

SHARED CONST COLUMNS = 40
CONST HORIZON = 12
CONST SCREENS_ADDRESS = $8000 : CONST FONT_ADDRESS = $8800 : CONST COLOUR_MEMORY = $D800
CONST TOP_BORDER_LINE = 45 : CONST BOTTOM_BORDER_LINE = 251
CONST BLACK = 0 : CONST YELLOW = 7 : CONST ORANGE = 8 : CONST BROWN = 9 : CONST SKY = 14 : CONST GRASS = 13

' A shade has 16 characters: 8 with 0 to 7 lines of wall at the bottom, then 8 with 1 to 8 lines at the top.
' A seam darkens the leftmost pixel, to show where a block begins.
SHARED CONST LIT = 0 : SHARED CONST SHADED = 16 : SHARED CONST SEAM = 32
CONST OUTDOORS = 0 : CONST FOOT = 8 : CONST WHOLE_WALL = 15

FUNCTION pixels_of AS BYTE (line AS BYTE, glyph AS BYTE)
  IF (glyph AND FOOT) = 0 AND line + (glyph AND 7) < 8 THEN RETURN %11111111
  IF (glyph AND FOOT) > 0 AND line > (glyph AND 7) THEN RETURN %11111111
  IF glyph AND SHADED THEN pixels_of = %01010101 ELSE pixels_of = %10101010
  IF glyph AND SEAM THEN pixels_of AND= %00111111
END FUNCTION

RESERVE SCREENS_ADDRESS, $1000
DIM font(8, 64) AS BYTE = TABLE pixels_of
DIM screens(1024, 2) AS BYTE @ SCREENS_ADDRESS, hidden AS BYTE
DIM video_bank AS BYTE @ $DD00, video_pointers AS BYTE @ $D018, frame_mark AS BYTE @ $D7FE
DIM shaded_colour AS BYTE @ $D022, lit_colour AS BYTE @ $D023

' Each copy of this routine is nothing but 25 stores.
SUB paint(page AS BYTE SPECIALIZE 0 TO 1, rows AS BYTE SPECIALIZE 0 TO HORIZON, x AS BYTE, top AS BYTE)
  FOR row AS INT = 0 TO 2 * HORIZON UNROLL
    DIM glyph AS BYTE = OUTDOORS
    IF ABS(row - HORIZON) <= rows THEN glyph = top OR WHOLE_WALL
    IF row + rows = HORIZON - 1 THEN glyph = top
    IF row - rows = HORIZON + 1 THEN glyph = top + FOOT
    screens(row * COLUMNS + x, page) = glyph
  NEXT
END SUB

' `height` counts the lines of wall above the middle row.
SUB draw_column(x AS BYTE, height AS BYTE, shade AS BYTE) SHARED
  CALL paint(hidden, height / 8, x, shade + (height AND 7))
END SUB

SUB flip() SHARED
  DO : LOOP WHILE SCAN() > TOP_BORDER_LINE AND SCAN() < BOTTOM_BORDER_LINE
  video_pointers = video_pointers AND %00001110 OR SHL(hidden, 4)
  hidden XOR= 1
  frame_mark = 0
END SUB

MEMCPY @font, FONT_ADDRESS, 512
MEMSET @screens, 2048, OUTDOORS
MEMSET COLOUR_MEMORY, 1000, GRASS
MEMSET COLOUR_MEMORY, CWORD(COLUMNS) * HORIZON, SKY
BORDER BLACK : BACKGROUND BROWN : shaded_colour = ORANGE : lit_colour = YELLOW
VMODE MULTI : CHARSET 1
video_bank = video_bank AND %11111100 OR 1 ' The bank from $8000

' The scalers, which stretch one slice of art over one column of the view.
'
' SPECIALIZE has the compiler make a copy for each size, and UNROLL one for each row within it. Every test and
' division here is then worked out while compiling, and what is left of a row is a load, an OR and a store.

CONST HORIZON = VIEW_ROWS   ' in pixels, which are two to a row

CONST CEILING_COLOUR = BLUE
CONST FLOOR_COLOUR = DARK_GREY

CONST NO_TEXEL = 255

' Which row of a wall's texture the middle of a pixel falls on.
FUNCTION texel_row_at AS BYTE (y AS BYTE, size AS BYTE)
  DIM half AS INT = half_height(size)
  DIM below_top AS INT = half - HORIZON + y
  IF below_top < 0 OR below_top >= 2 * half THEN RETURN NO_TEXEL
  RETURN CBYTE((2 * below_top + 1) * TEXTURE_SIZE / (4 * half))
END FUNCTION

' The mortar is on a texture's odd rows and columns. Where a wall has too few pixels for every texel, the mortar
' would come and go as the player moves. So far walls use only the even ones, and the two lines that always have a
' pixel of their own: at the horizon and at the foot.
CONST FINE_ROWS_FROM = 8
CONST FINE_COLUMNS_FROM = 14
CONST EVEN = %11111110

FUNCTION wall_row_at AS BYTE (y AS BYTE, size AS BYTE)
  DIM row AS BYTE = texel_row_at(y, size)
  IF row = NO_TEXEL OR half_height(size) >= FINE_ROWS_FROM THEN RETURN row
  IF y = HORIZON - 1 THEN RETURN TEXTURE_SIZE / 2 - 1
  IF y = HORIZON - 1 + half_height(size) THEN RETURN TEXTURE_SIZE - 1
  RETURN row AND EVEN
END FUNCTION

DIM wall_row(2 * VIEW_ROWS, SIZE_COUNT) AS BYTE = TABLE wall_row_at

SUB scale_wall (page AS BYTE SPECIALIZE 0 TO 1, size AS BYTE SPECIALIZE 0 TO SIZE_COUNT - 1, _
    column AS BYTE, slice AS BYTE) SHARED
  DIM upper AS BYTE, lower AS BYTE, backdrop AS BYTE
  IF half_height(size) < FINE_COLUMNS_FROM THEN slice AND= EVEN
  FOR row AS BYTE = 0 TO VIEW_ROWS - 1 UNROLL
    IF 2 * row < HORIZON THEN backdrop = CEILING_COLOUR ELSE backdrop = FLOOR_COLOUR
    DIM first AS BYTE = wall_row(2 * row, size)
    DIM second AS BYTE = wall_row(2 * row + 1, size)
    IF first = NO_TEXEL THEN upper = SHL(backdrop, 4) ELSE upper = wall_upper(slice, first)
    IF second = NO_TEXEL THEN lower = backdrop ELSE lower = wall_lower(slice, second)
    screens(CWORD(row) * COLUMNS + column, page) = upper OR lower
  NEXT
END SUB

' A shape is scaled into this strip, which can then be laid over several columns.
DIM FAST strip(VIEW_ROWS) AS BYTE

' Things grow no larger than this size.
SHARED CONST LARGEST_SHAPE = 33
' A shape stands on the floor, and is this many texels lower than a wall.
CONST HEADROOM = TEXTURE_SIZE - SHAPE_HEIGHT

FUNCTION shape_row_at AS BYTE (y AS BYTE, size AS BYTE)
  DIM row AS BYTE = texel_row_at(y, size)
  IF row = NO_TEXEL OR row < HEADROOM THEN RETURN NO_TEXEL
  RETURN row - HEADROOM
END FUNCTION

DIM shape_row(2 * VIEW_ROWS, SIZE_COUNT) AS BYTE = TABLE shape_row_at

SUB clear_strip () SHARED
  FOR row AS BYTE = 0 TO VIEW_ROWS - 1 UNROLL
    strip(row) = 0
  NEXT
END SUB

' Leaves the rows above and below the shape as they are.
SUB scale_shape (size AS BYTE SPECIALIZE 0 TO LARGEST_SHAPE, slice AS BYTE) SHARED
  FOR row AS BYTE = 0 TO VIEW_ROWS - 1 UNROLL
    DIM first AS BYTE = shape_row(2 * row, size)
    DIM second AS BYTE = shape_row(2 * row + 1, size)
    DIM pair AS BYTE = 0
    IF first <> NO_TEXEL THEN pair = shape_upper(slice, first)
    IF second <> NO_TEXEL THEN pair OR= shape_lower(slice, second)
    IF first <> NO_TEXEL OR second <> NO_TEXEL THEN strip(row) = pair
  NEXT
END SUB

FUNCTION clear_pixels_in AS BYTE (pair AS BYTE)
  RETURN (pair < 16 AND $F0) OR ((pair AND 15) = 0 AND $0F)
END FUNCTION

' A mask of the pixels that show through a pair.
DIM see_through(256) AS BYTE = TABLE clear_pixels_in

SUB lay_strip (page AS BYTE SPECIALIZE 0 TO 1, column AS BYTE) SHARED
  FOR row AS BYTE = 0 TO VIEW_ROWS - 1 UNROLL
    DIM pair AS BYTE = strip(row)
    DIM cell AS WORD = CWORD(row) * COLUMNS + column
    IF pair <> 0 THEN screens(cell, page) = screens(cell, page) AND see_through(pair) OR pair
  NEXT
END SUB

' Draws the things in the cells that the rays crossed: from far to near, and only where they are before the wall.

TYPE Sighting
  depth AS BYTE
  ' As in `half_columns`.
  middle AS BYTE
  shape AS BYTE
END TYPE

' The farthest comes first.
DIM sightings(MOST_THINGS) AS Sighting
DIM sighting_count AS BYTE

' A thing this near along both axes is underfoot.
CONST NEAREST_RUN = 120

FUNCTION texels_per_column_at AS WORD (size AS BYTE)
  RETURN CWORD(TEXTURE_SIZE * 256 / half_height(size))
END FUNCTION

FUNCTION width_at AS BYTE (size AS BYTE)
  RETURN CBYTE(rounded(half_height(size) * CFLOAT(SHAPE_WIDTH) / TEXTURE_SIZE))
END FUNCTION

' In 256ths.
DIM texels_per_column(SIZE_COUNT) AS WORD = TABLE texels_per_column_at
DIM columns_wide(SIZE_COUNT) AS BYTE = TABLE width_at

SUB add_sighting (depth AS BYTE, middle AS BYTE, shape AS BYTE)
  DIM place AS BYTE = sighting_count
  DO WHILE place > 0
    IF sightings(place - 1).depth >= depth THEN EXIT DO
    sightings(place) = sightings(place - 1)
    place -= 1
  LOOP
  sightings(place).depth = depth
  sightings(place).middle = middle
  sightings(place).shape = shape
  sighting_count += 1
END SUB

' Finds the ray that would pass through the thing. Its angle gives the column, and its length the depth.
SUB sight (index AS BYTE)
  DIM to_east AS INT = things(index).x - player_x
  DIM to_south AS INT = things(index).y - player_y
  DIM major AS WORD = ABS(to_east)
  DIM minor AS WORD = ABS(to_south)
  DIM is_steep AS BYTE = minor > major
  IF is_steep THEN SWAP major, minor
  IF major < NEAREST_RUN THEN EXIT SUB

  ' Logarithms wrap around at a ratio of 256, so the minor run is kept above that.
  DIM run_logarithm AS WORD = logarithm_of(major)
  DIM angle AS BYTE = arctangent(high_byte(run_logarithm - logarithm_of(MAX(minor, major / 128))))
  DIM bearing AS INT = angle
  IF is_steep THEN bearing = 255 - bearing
  IF to_east < 0 THEN bearing = 511 - bearing
  IF to_south < 0 THEN bearing = 1023 - bearing

  DIM from_left AS INT = (bearing - CINT(heading) * 4 + OCTANT) AND 1023
  IF from_left > 255 THEN EXIT SUB
  DIM from_heading AS BYTE = CBYTE(from_left) - OCTANT
  DIM depth AS BYTE = high_byte(run_logarithm + major_stretch(angle) - major_stretch(from_heading))
  CALL add_sighting(depth, half_columns(CBYTE(from_left)), things(index).shape)
END SUB

SUB draw_sighting (depth AS BYTE, middle AS BYTE, shape AS BYTE)
  DIM size AS BYTE = MIN(size_at(depth), LARGEST_SHAPE)
  ' A column off the left of the screen wraps around to a large number.
  DIM column AS BYTE = SHR(middle - columns_wide(size) + 1, 1) - 64
  DIM texel AS WORD = texels_per_column(size) / 2
  DIM scaled_slice AS BYTE = NO_SHAPE
  CALL clear_strip()
  DO WHILE high_byte(texel) < SHAPE_WIDTH
    DIM slice AS BYTE = shape + high_byte(texel)
    IF column < COLUMNS THEN
      IF depth < wall_depth(column) AND has_paint(slice) <> FALSE THEN
        IF slice <> scaled_slice THEN CALL scale_shape(size, slice)
        scaled_slice = slice
        CALL lay_strip(hidden_page AND 1, column)
      END IF
    END IF
    texel += texels_per_column(size)
    column += 1
  LOOP
END SUB

SUB draw_things () SHARED
  sighting_count = 0
  FOR index AS BYTE = 0 TO thing_count - 1
    IF last_seen(things(index).cell) = picture_number OR last_seen(things(index).last_cell) = picture_number THEN
      IF things(index).shape <> NO_SHAPE THEN CALL sight(index)
    END IF
  NEXT
  FOR place AS BYTE = 1 TO sighting_count
    CALL draw_sighting(sightings(place - 1).depth, sightings(place - 1).middle, sightings(place - 1).shape)
  NEXT
END SUB

' The DDA. A ray is the vector from the observer to the centre of its strip, in pixels. How far it has gone is its
' `reach`: it has then moved reach / 32768 times that vector, in cells. All rays have the same forward part, so
' equal reach means equal forward depth, and no cosine is needed to find a height.

SHARED CONST HALF_HEIGHT = 48
SHARED CONST SAMPLES = 4

' What a ray hit.
SHARED CONST NOTHING = 0
SHARED CONST EAST_OR_WEST_FACE = 1
SHARED CONST NORTH_OR_SOUTH_FACE = 2

' The vector is kept as a length and a step, 1 or BACK, along each axis.
TYPE ray
  run_x AS BYTE
  run_y AS BYTE
  step_x AS BYTE
  step_y AS BYTE
  reach AS WORD
  face AS BYTE
  half_height AS BYTE
  crossings AS BYTE
END TYPE

DIM SHARED rays(MOST_RAYS) AS ray

' By ray: how far below the horizon it passed over each line of the floor's grid, nearest first.
' The grid stops at a reach of NEAR, beyond which its lines would run together. That bounds their number.
CONST NEAR = 2048
CONST MOST_CROSSINGS = 24
DIM SHARED floor_lines(MOST_CROSSINGS, MOST_RAYS) AS BYTE

' The cells that the selected ray looked at, newest first. The newest is where it ended.
DIM SHARED sample_x(SAMPLES) AS BYTE
DIM SHARED sample_y(SAMPLES) AS BYTE
DIM SHARED sample_count AS BYTE

' In 128ths of a pixel: the vector of the next ray to be cast, and the step to the one after.
DIM next_vector_x AS INT, next_vector_y AS INT, across_x AS INT, across_y AS INT

' The reach from one grid line to the next. Rounding down keeps a ray's end inside the map.
FUNCTION spacing_of AS WORD (run AS BYTE)
  RETURN 32768 / MAX(run, 1)
END FUNCTION

' The lines from the horizon to the floor: focal_length / depth / 2, which comes to 16384 / reach.
FUNCTION near_height_of AS BYTE (reach AS WORD)
  RETURN CBYTE(MIN(16384.0 / MAX(reach, 1) + 0.5, HALF_HEIGHT))
END FUNCTION

FUNCTION far_height_of AS BYTE (pages AS BYTE)
  RETURN near_height_of(SHL(CWORD(pages), 8) + 128)
END FUNCTION

DIM spacings(256) AS WORD = TABLE spacing_of
DIM near_heights(NEAR) AS BYTE = TABLE near_height_of
DIM far_heights(256) AS BYTE = TABLE far_height_of

FUNCTION half_height_at AS BYTE (reach AS WORD)
  IF reach < NEAR THEN RETURN near_heights(reach)
  RETURN far_heights(high_byte(reach))
END FUNCTION

' The reach to the first grid line, which is `gap` 256ths of a cell away.
FUNCTION part_of AS WORD (spacing AS WORD, gap AS BYTE)
  DIM part AS WORD = high_byte((spacing AND 255) * gap)
  ' Most spacings are below 512.
  SELECT CASE high_byte(spacing)
    CASE 1 : RETURN part + gap
    CASE 0 : RETURN part
  END SELECT
  RETURN part + CWORD(high_byte(spacing)) * gap
END FUNCTION

SUB note_sample(x AS BYTE, y AS BYTE)
  FOR age AS BYTE = 1 TO SAMPLES - 1
    sample_x(SAMPLES - age) = sample_x(SAMPLES - 1 - age)
    sample_y(SAMPLES - age) = sample_y(SAMPLES - 1 - age)
  NEXT
  sample_x(0) = x
  sample_y(0) = y
  IF sample_count < SAMPLES THEN sample_count += 1
END SUB

SUB end_ray(number AS BYTE, reach AS WORD, face AS BYTE)
  rays(number).reach = reach
  rays(number).face = face
  IF face = NOTHING THEN rays(number).half_height = 0 ELSE rays(number).half_height = half_height_at(reach)
END SUB

' Crosses whichever grid line comes next, until the cell behind it is a wall or outside the maze.
SUB cast(number AS BYTE, vector_x AS INT, vector_y AS INT, sampling AS BYTE SPECIALIZE 0 TO 1)
  DIM x AS BYTE = high_byte(observer_x), step_x AS BYTE = BACK, gap_x AS BYTE = CBYTE(observer_x)
  DIM y AS BYTE = high_byte(observer_y), step_y AS BYTE = BACK, gap_y AS BYTE = CBYTE(observer_y)

  IF vector_x < 0 THEN vector_x = -vector_x ELSE step_x = 1 : gap_x = NOT gap_x
  IF vector_y < 0 THEN vector_y = -vector_y ELSE step_y = 1 : gap_y = NOT gap_y
  DIM run_x AS BYTE = high_byte(2 * vector_x + 128), run_y AS BYTE = high_byte(2 * vector_y + 128)
  rays(number).run_x = run_x : rays(number).step_x = step_x
  rays(number).run_y = run_y : rays(number).step_y = step_y
  DIM spacing_x AS WORD = spacings(run_x), next_x AS WORD = part_of(spacing_x, gap_x)
  DIM spacing_y AS WORD = spacings(run_y), next_y AS WORD = part_of(spacing_y, gap_y)
  DIM crossings AS BYTE = 0

  DO
    IF next_x < next_y THEN
      x += step_x
      IF x >= MAZE_WIDTH THEN CALL end_ray(number, next_x, NOTHING) : EXIT DO
      IF sampling THEN CALL note_sample(x, y)
      IF walls(x, y) THEN CALL end_ray(number, next_x, EAST_OR_WEST_FACE) : EXIT DO
      IF next_x < NEAR THEN floor_lines(crossings, number) = near_heights(next_x) : crossings += 1
      next_x += spacing_x
    ELSE
      y += step_y
      IF y >= MAZE_HEIGHT THEN CALL end_ray(number, next_y, NOTHING) : EXIT DO
      IF sampling THEN CALL note_sample(x, y)
      IF walls(x, y) THEN CALL end_ray(number, next_y, NORTH_OR_SOUTH_FACE) : EXIT DO
      IF next_y < NEAR THEN floor_lines(crossings, number) = near_heights(next_y) : crossings += 1
      next_y += spacing_y
    END IF
  LOOP
  rays(number).crossings = crossings
END SUB

SUB aim_rays() SHARED
  DIM east AS LONG = sine(heading + QUARTER_TURN), south AS LONG = sine(heading)

  across_x = CINT(SHR(-south * strip_width, 7))
  across_y = CINT(SHR(east * strip_width, 7))
  next_vector_x = CINT(SHR(east * focal_length, 7)) - across_x * (ray_count - 1) / 2
  next_vector_y = CINT(SHR(south * focal_length, 7)) - across_y * (ray_count - 1) / 2
  sample_count = 0
END SUB

' Call this for each ray in turn, after `aim_rays`.
SUB cast_ray(number AS BYTE) SHARED
  CALL cast(number, next_vector_x, next_vector_y, (number = selected) AND 1)
  next_vector_x += across_x
  next_vector_y += across_y
END SUB

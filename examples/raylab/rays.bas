' The DDA. A ray is the vector from the observer to the centre of its strip, in pixels. How far it has gone is its
' `reach`: it has then moved reach / 32768 times that vector, in cells. All rays have the same forward part, so
' equal reach means equal forward depth, and no cosine is needed to find a height.

SHARED CONST HALF_HEIGHT = 48
SHARED CONST SAMPLES = 4

' What a ray hit.
SHARED CONST NOTHING = 0
SHARED CONST EAST_OR_WEST_FACE = 1
SHARED CONST NORTH_OR_SOUTH_FACE = 2

TYPE ray
  run_x AS INT
  run_y AS INT
  reach AS WORD
  face AS BYTE
  half_height AS BYTE
  crossings AS BYTE
END TYPE

DIM SHARED rays(MOST_RAYS) AS ray

' By ray: how far below the horizon it passed over each line of the floor's grid, nearest first.
' Lines any farther off would run together.
CONST FARTHEST_LINE = 7
CONST MOST_CROSSINGS = 16
DIM SHARED floor_lines(MOST_CROSSINGS, MOST_RAYS) AS BYTE
DIM crossings AS BYTE

' The cells that the selected ray looked at, newest first. The newest is where it ended.
DIM SHARED sample_x(SAMPLES) AS BYTE
DIM SHARED sample_y(SAMPLES) AS BYTE
DIM SHARED sample_count AS BYTE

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

CONST NEAR = 2048
DIM spacings(256) AS WORD = TABLE spacing_of
DIM near_heights(NEAR) AS BYTE = TABLE near_height_of
DIM far_heights(256) AS BYTE = TABLE far_height_of

FUNCTION half_height_at AS BYTE (reach AS WORD)
  IF reach < NEAR THEN RETURN near_heights(reach)
  RETURN far_heights(high_byte(reach))
END FUNCTION

' The reach to the first grid line, which is `gap` 256ths of a cell away.
FUNCTION part_of AS WORD (spacing AS WORD, gap AS BYTE)
  RETURN CWORD(high_byte(spacing)) * gap + high_byte((spacing AND 255) * gap)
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

SUB note_crossing(number AS BYTE, reach AS WORD)
  DIM line AS BYTE = half_height_at(reach)
  IF line < FARTHEST_LINE OR line = HALF_HEIGHT OR crossings = MOST_CROSSINGS THEN EXIT SUB
  floor_lines(crossings, number) = line
  crossings += 1
END SUB

SUB end_ray(number AS BYTE, reach AS WORD, face AS BYTE)
  rays(number).reach = reach
  rays(number).face = face
  rays(number).crossings = crossings
  IF face = NOTHING THEN rays(number).half_height = 0 ELSE rays(number).half_height = half_height_at(reach)
END SUB

' Crosses whichever grid line comes next, until the cell behind it is a wall or outside the maze.
SUB cast(number AS BYTE, run_x AS INT, run_y AS INT)
  DIM x AS BYTE = high_byte(observer_x), step_x AS BYTE = BACK, gap_x AS BYTE = CBYTE(observer_x)
  DIM y AS BYTE = high_byte(observer_y), step_y AS BYTE = BACK, gap_y AS BYTE = CBYTE(observer_y)

  rays(number).run_x = run_x
  rays(number).run_y = run_y
  IF run_x < 0 THEN run_x = -run_x ELSE step_x = 1 : gap_x = NOT gap_x
  IF run_y < 0 THEN run_y = -run_y ELSE step_y = 1 : gap_y = NOT gap_y
  DIM spacing_x AS WORD = spacings(CBYTE(run_x)), next_x AS WORD = part_of(spacing_x, gap_x)
  DIM spacing_y AS WORD = spacings(CBYTE(run_y)), next_y AS WORD = part_of(spacing_y, gap_y)

  crossings = 0
  DO
    IF next_x < next_y THEN
      x += step_x
      IF x >= MAZE_WIDTH THEN CALL end_ray(number, next_x, NOTHING) : EXIT SUB
      IF number = selected THEN CALL note_sample(x, y)
      IF walls(x, y) THEN CALL end_ray(number, next_x, EAST_OR_WEST_FACE) : EXIT SUB
      CALL note_crossing(number, next_x)
      next_x += spacing_x
    ELSE
      y += step_y
      IF y >= MAZE_HEIGHT THEN CALL end_ray(number, next_y, NOTHING) : EXIT SUB
      IF number = selected THEN CALL note_sample(x, y)
      IF walls(x, y) THEN CALL end_ray(number, next_y, NORTH_OR_SOUTH_FACE) : EXIT SUB
      CALL note_crossing(number, next_y)
      next_y += spacing_y
    END IF
  LOOP
END SUB

SUB cast_rays() SHARED
  DIM east AS LONG = sine(heading + QUARTER_TURN), south AS LONG = sine(heading)
  ' In 128ths of a pixel: from one strip's centre to the next, and from the observer to the first.
  DIM across_x AS INT = CINT(SHR(-south * strip_width, 7)), across_y AS INT = CINT(SHR(east * strip_width, 7))
  DIM run_x AS INT = CINT(SHR(east * focal_length, 7)) - across_x * (ray_count - 1) / 2
  DIM run_y AS INT = CINT(SHR(south * focal_length, 7)) - across_y * (ray_count - 1) / 2

  sample_count = 0
  FOR number AS BYTE = 0 TO ray_count - 1
    CALL cast(number, SHR(run_x + 64, 7), SHR(run_y + 64, 7))
    run_x += across_x
    run_y += across_y
  NEXT
END SUB

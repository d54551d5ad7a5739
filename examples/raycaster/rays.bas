' One ray for each column. A ray is the view's direction plus a part sideways, so that distances come out
' measured straight ahead and walls stay straight.

CONST CELL AS WORD = 256
CONST LONGEST_RUN = 360 ' As a logarithm

' A wall's height is run / gap, which is found by subtracting logarithms. These rise by 48 for each doubling.
FUNCTION logarithm_of AS INT (number AS WORD)
  RETURN CINT(LOG(MAX(number, 1)) / LOG(2) * 48 + 0.5)
END FUNCTION

FUNCTION height_of AS BYTE (distance AS INT)
  RETURN CBYTE(MAX(4, MIN(50 / POW(2.0, (distance - LONGEST_RUN) / 48.0) + 0.5, 100)) - 4)
END FUNCTION

DIM logarithms(1024) AS INT = TABLE logarithm_of
DIM heights(1024) AS BYTE = TABLE height_of
DIM start_cell AS BYTE, part_x AS BYTE, part_y AS BYTE, last_hit AS BYTE

SUB cast(column AS BYTE, ray_x AS INT, ray_y AS INT)
  DIM step_x AS BYTE = 1, step_y AS BYTE = MAP_SIZE, here AS BYTE = start_cell
  ' The way to the next grid line along each axis.
  DIM gap_x AS WORD = 0 - part_x, gap_y AS WORD = 0 - part_y
  IF ray_x < 0 THEN ray_x = -ray_x : step_x = 0 - step_x : gap_x = part_x
  IF ray_y < 0 THEN ray_y = -ray_y : step_y = 0 - step_y : gap_y = part_y
  DIM run_x AS BYTE = CBYTE(SHR(ray_x + 64, 7)), run_y AS BYTE = CBYTE(SHR(ray_y + 64, 7))

  ' The x line comes first if gap_x / run_x < gap_y / run_y. Multiplied out, that test needs only one BYTE.
  DIM lead AS BYTE = CBYTE(SHR(gap_y * run_x + CWORD(0 - CBYTE(gap_x)) * run_y, 8))
  DIM distance AS INT, shade AS BYTE
  DO
    IF lead >= run_y THEN
      lead -= run_y
      here += step_x
      IF walls(here) THEN distance = logarithms(gap_x / 4) - logarithms(run_x) : shade = LIT : EXIT DO
      gap_x += CELL
    ELSE
      lead += run_x
      here += step_y
      IF walls(here) THEN distance = logarithms(gap_y / 4) - logarithms(run_y) : shade = SHADED : EXIT DO
      gap_y += CELL
    END IF
  LOOP
  IF here <> last_hit THEN shade += SEAM : last_hit = here
  CALL draw_column(column, heights(distance + LONGEST_RUN), shade)
END SUB

SUB cast_rays() SHARED
  start_cell = cell_at(player_x, player_y) : last_hit = 0
  ' The logarithms know gaps only in fours.
  part_x = MAX(CBYTE(player_x) AND %11111100, 4) : part_y = MAX(CBYTE(player_y) AND %11111100, 4)
  DIM across_x AS INT = -sine(heading) / 32, across_y AS INT = sine(heading + QUARTER_TURN) / 32
  DIM ray_x AS INT = sine(heading + QUARTER_TURN) - across_x * (COLUMNS - 1) / 2
  DIM ray_y AS INT = sine(heading) - across_y * (COLUMNS - 1) / 2
  FOR column AS BYTE = 0 TO COLUMNS - 1
    CALL cast(column, ray_x, ray_y)
    ray_x += across_x : ray_y += across_y
  NEXT
END SUB

' Draws the walls: one ray for each column, which also leaves the column's depth and the cells that it crossed.
'
' A ray goes one whole cell along its major axis at each step, and adds its slope to a byte that says how far
' across its cell it is on the minor axis. When that byte overflows, the ray has crossed a minor grid line first.

DIM SHARED wall_depth(COLUMNS) AS BYTE
' A cell is in sight when it holds the number of this picture.
DIM SHARED last_seen(256) AS BYTE
DIM SHARED picture_number AS BYTE

' From the player to the edge of the cell, in each direction.
DIM gap(4) AS BYTE

' What the rays of one octant share.
DIM major_step AS BYTE, minor_step AS BYTE
DIM major_gap AS BYTE, minor_gap AS BYTE
DIM major_shade AS BYTE, minor_shade AS BYTE
' All ones where the texture would otherwise run from right to left.
DIM mirror AS BYTE

' What the last ray met: the slice, the run along one axis to it, and the ray's stretch for that axis.
DIM hit_slice AS BYTE
DIM hit_run AS WORD
DIM hit_stretch AS WORD

SUB enter_octant (number AS BYTE)
  DIM major AS BYTE = SHR(number, 1) AND 3
  DIM minor AS BYTE = (major + 1) AND 3
  mirror = 0
  IF number AND 1 THEN
    SWAP major, minor
    mirror = 255
  END IF
  major_step = cell_step(major)
  minor_step = cell_step(minor)
  major_gap = gap(major)
  minor_gap = gap(minor)
  major_shade = (major AND 1) * IN_SHADE
  minor_shade = major_shade XOR IN_SHADE
END SUB

' Gives whether a face is still there at this point along it, or has slid aside.
FUNCTION meets_face AS BYTE (cell AS BYTE, along AS BYTE, shade AS BYTE)
  along XOR= mirror
  IF along < slide(cell) THEN RETURN FALSE
  hit_slice = SHR(along - slide(cell), 4) OR shade OR (tile(cell) AND TEXTURE_BITS)
  RETURN TRUE
END FUNCTION

SUB cast_ray (angle AS BYTE)
  DIM slope AS BYTE = slope_of(angle)
  DIM cell AS BYTE = player_cell
  DIM across AS BYTE = NOT minor_gap
  DIM major_cells AS BYTE = 0
  DIM minor_cells AS BYTE = 0
  ' The first step is only as far as the edge of the player's cell.
  DIM rise AS BYTE = part_of(slope, major_gap)
  DO
    across += rise
    IF across < rise THEN
      cell += minor_step
      ' `across` is how far the ray gets into this cell before the next major grid line.
      IF tile(cell) <> EMPTY THEN
        IF across >= recess(cell) THEN
          IF meets_face(cell, ratio(across - recess(cell), slope), minor_shade) THEN
            hit_run = SHL(CWORD(minor_cells), 8) + minor_gap + recess(cell)
            hit_stretch = minor_stretch(angle)
            EXIT SUB
          END IF
        END IF
      END IF
      last_seen(cell) = picture_number
      minor_cells += 1
    END IF

    cell += major_step
    IF tile(cell) <> EMPTY THEN
      DIM along AS BYTE = across
      IF recess(cell) > 0 THEN along += part_of(slope, recess(cell))
      ' If that overflowed, the ray leaves by the side of the cell before it gets to the face.
      IF along >= across THEN
        IF meets_face(cell, along, major_shade) THEN
          hit_run = SHL(CWORD(major_cells), 8) + major_gap + recess(cell)
          hit_stretch = major_stretch(angle)
          EXIT SUB
        END IF
      END IF
    END IF
    last_seen(cell) = picture_number
    major_cells += 1
    rise = slope
  LOOP
END SUB

SUB draw_walls () SHARED
  picture_number += 1
  last_seen(player_cell) = picture_number
  gap(WEST) = CBYTE(player_x)
  gap(NORTH) = CBYTE(player_y)
  gap(EAST) = NOT gap(WEST)
  gap(SOUTH) = NOT gap(NORTH)

  DIM fine_heading AS WORD = CWORD(heading) * 4
  DIM leftmost AS WORD = fine_heading + CWORD(angle_of(0))
  DIM octant_number AS BYTE = CBYTE(leftmost / OCTANT)
  DIM last_angle AS BYTE = CBYTE(leftmost)
  CALL enter_octant(octant_number)

  ' Neighbouring rays mostly end on the same grid line, and then share the logarithm of their run.
  DIM last_run AS WORD = $FFFF
  DIM run_logarithm AS WORD = 0

  FOR column AS BYTE = 0 TO COLUMNS - 1
    DIM angle AS BYTE = CBYTE(fine_heading) + CBYTE(angle_of(column))
    IF (angle XOR last_angle) AND OCTANT THEN
      last_angle = angle
      octant_number += 1
      CALL enter_octant(octant_number)
    END IF
    CALL cast_ray(angle)
    IF hit_run <> last_run THEN
      last_run = hit_run
      run_logarithm = logarithm_of(hit_run)
    END IF
    DIM depth AS BYTE = high_byte(run_logarithm + hit_stretch + foreshortening(column))
    wall_depth(column) = depth
    CALL scale_wall(hidden_page AND 1, size_at(depth), column, hit_slice)
  NEXT
END SUB

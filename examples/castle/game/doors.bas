' Sliding doors, secret walls, and how far a noise carries.

CONST SHUT = 0
CONST OPENING = 1
CONST WIDE_OPEN = 2
CONST CLOSING = 3

CONST SLIDE_SPEED = 32
CONST OPEN_PICTURES = 80
' A door stays open while the player is this near its middle.
CONST DOORWAY_REACH = 256

TYPE Door
  cell AS BYTE
  ' What the map holds while the door is not wide open.
  shut_tile AS BYTE
  state AS BYTE
  pictures_left AS BYTE
  ' Added to the cell or taken from it, this leads to the two areas that the door joins.
  through AS BYTE
END TYPE

CONST MOST_DOORS = 8
DIM doors(MOST_DOORS) AS Door
DIM door_count AS BYTE

CONST SECRET_SPEED = 16
CONST SECRET_CELLS = 2
DIM secret_cell AS BYTE
DIM secret_step AS BYTE
DIM secret_cells_left AS BYTE

DIM SHARED hears_noise(MOST_AREAS) AS BYTE

SUB clear_doors () SHARED
  door_count = 0
  secret_cells_left = 0
END SUB

' The cell to its west must be built already.
SUB add_door (cell AS BYTE, texture AS BYTE) SHARED
  tile(cell) = texture + DOOR_KIND
  recess(cell) = HALF_CELL
  doors(door_count).cell = cell
  doors(door_count).shut_tile = tile(cell)
  doors(door_count).state = SHUT
  doors(door_count).through = cell_step(SOUTH)
  IF tile(cell - 1) = EMPTY THEN doors(door_count).through = cell_step(EAST)
  door_count += 1
END SUB

SUB open_door (cell AS BYTE) SHARED
  DIM index AS BYTE = 0
  DO UNTIL doors(index).cell = cell
    index += 1
  LOOP
  IF doors(index).state = OPENING THEN EXIT SUB
  doors(index).state = OPENING
  CALL start_sound(SOUND_DOOR)
END SUB

FUNCTION is_in_use AS BYTE (cell AS BYTE)
  IF is_taken(cell) THEN RETURN TRUE
  RETURN ABS(player_x - middle_x(cell)) < DOORWAY_REACH AND ABS(player_y - middle_y(cell)) < DOORWAY_REACH
END FUNCTION

SUB move_door (index AS BYTE)
  DIM cell AS BYTE = doors(index).cell
  SELECT CASE doors(index).state
    CASE OPENING
      IF slide(cell) < 256 - SLIDE_SPEED THEN
        slide(cell) += SLIDE_SPEED
      ELSE
        tile(cell) = EMPTY
        doors(index).state = WIDE_OPEN
        doors(index).pictures_left = OPEN_PICTURES
      END IF
    CASE WIDE_OPEN
      IF doors(index).pictures_left > 0 THEN
        doors(index).pictures_left -= 1
      ELSEIF is_in_use(cell) = FALSE THEN
        tile(cell) = doors(index).shut_tile
        doors(index).state = CLOSING
        CALL start_sound(SOUND_DOOR)
      END IF
    CASE CLOSING
      slide(cell) -= SLIDE_SPEED
      IF slide(cell) = 0 THEN doors(index).state = SHUT
  END SELECT
END SUB

SUB move_doors () SHARED
  FOR index AS BYTE = 0 TO door_count - 1
    IF doors(index).state <> SHUT THEN CALL move_door(index)
  NEXT
END SUB

' The wall fills the next cell as soon as it starts to move into it.
SUB claim_next_cell ()
  tile(secret_cell) = (tile(secret_cell) AND TEXTURE_BITS) + WALL_KIND
  tile(secret_cell + secret_step) = tile(secret_cell)
END SUB

SUB push_secret_wall (cell AS BYTE, direction AS BYTE) SHARED
  IF secret_cells_left > 0 THEN EXIT SUB
  secret_cell = cell
  secret_step = cell_step(direction)
  secret_cells_left = SECRET_CELLS
  CALL claim_next_cell()
  CALL start_sound(SOUND_RUMBLE)
  CALL say("a secret passage!")
END SUB

SUB move_secret_wall () SHARED
  IF secret_cells_left = 0 THEN EXIT SUB
  recess(secret_cell) += SECRET_SPEED
  IF recess(secret_cell) > 0 THEN EXIT SUB
  ' The recess has wrapped around: the wall has left this cell.
  tile(secret_cell) = EMPTY
  secret_cell += secret_step
  secret_cells_left -= 1
  IF secret_cells_left > 0 THEN CALL claim_next_cell()
END SUB

' Fills `hears_noise`: the player's area, and every area that a chain of open doors joins to it.
SUB spread_noise () SHARED
  DIM has_spread AS BYTE
  MEMSET @hears_noise, MOST_AREAS, FALSE
  hears_noise(area(player_cell)) = TRUE
  DO
    has_spread = FALSE
    FOR index AS BYTE = 0 TO door_count - 1
      IF doors(index).state = SHUT THEN CONTINUE FOR
      DIM near_side AS BYTE = area(doors(index).cell - doors(index).through)
      DIM far_side AS BYTE = area(doors(index).cell + doors(index).through)
      IF hears_noise(near_side) <> hears_noise(far_side) THEN
        hears_noise(near_side) = TRUE
        hears_noise(far_side) = TRUE
        has_spread = TRUE
      END IF
    NEXT
  LOOP WHILE has_spread
END SUB

' The player: walking, bumping into things, picking them up and throwing buns.

' Distances, in 256ths of a cell.
CONST STRIDE = 32
CONST BODY_RADIUS = 88
CONST BUN_STRIDES = 3

' In 256ths of a turn. A turn starts slowly, so that a tap aims finely.
CONST FIRST_TURN = 2
CONST FULL_TURN = 4

CONST STARTING_BUNS = 3
CONST BUNS_IN_BASKET = 3
CONST PLUCK_IN_TEA = 3
CONST RELOAD_PICTURES = 8

FUNCTION southward_stride AS INT (angle AS BYTE)
  RETURN CINT(rounded(STRIDE * SIN(angle * PI / 128)))
END FUNCTION

DIM stride_south(256) AS INT = TABLE southward_stride

' The hand swings as the player walks.
DIM sway_at(16) AS BYTE = 8, 11, 14, 15, 16, 15, 14, 11, 8, 5, 2, 1, 0, 1, 2, 5
DIM SHARED sway AS BYTE
DIM paces AS BYTE

DIM turn_speed AS BYTE
DIM reload_pictures_left AS BYTE
DIM bun_east AS INT
DIM bun_south AS INT
' The locked door that the player was last told about.
DIM rattled_cell AS BYTE

SUB equip_player () SHARED
  pluck = MOST_PLUCK
  buns = STARTING_BUNS
  tarts = 0
END SUB

SUB place_player (cell AS BYTE) SHARED
  player_x = middle_x(cell)
  player_y = middle_y(cell)
  player_cell = cell
  heading = EAST * QUARTER_TURN
  keys = 0
  paces = 0
  sway = sway_at(0)
  turn_speed = FIRST_TURN
  reload_pictures_left = 0
END SUB

FUNCTION holds_bun AS BYTE () SHARED
  RETURN buns > 0 AND reload_pictures_left = 0 AND things(THE_BUN).shape = NO_SHAPE
END FUNCTION

FUNCTION is_walled AS BYTE (x AS INT, y AS INT)
  DIM left AS BYTE = high_byte(x - BODY_RADIUS)
  DIM right AS BYTE = high_byte(x + BODY_RADIUS)
  DIM top AS BYTE = SHL(high_byte(y - BODY_RADIUS), 4)
  DIM bottom AS BYTE = SHL(high_byte(y + BODY_RADIUS), 4)
  RETURN tile(top + left) OR tile(top + right) OR tile(bottom + left) OR tile(bottom + right)
END FUNCTION

FUNCTION is_blocked AS BYTE (x AS INT, y AS INT)
  IF is_walled(x, y) THEN RETURN TRUE
  IF plan(cell_at(x, y), floor_number) = PLAN_TREE THEN RETURN TRUE
  RETURN guard_is_in_way(x, y)
END FUNCTION

' Each axis is tried alone, so the player slides along walls. Gives whether anything was in the way.
FUNCTION walk AS BYTE (angle AS BYTE)
  DIM has_bumped AS BYTE = FALSE
  DIM x AS INT = player_x + stride_south(angle + QUARTER_TURN)
  IF is_blocked(x, player_y) THEN has_bumped = TRUE ELSE player_x = x
  DIM y AS INT = player_y + stride_south(angle)
  IF is_blocked(player_x, y) THEN has_bumped = TRUE ELSE player_y = y
  player_cell = cell_at(player_x, player_y)
  paces += 1
  sway = sway_at(paces AND 15)
  RETURN has_bumped
END FUNCTION

' Walking up to a door opens it, and up to the archway ends the floor. A secret wall must be bumped into.
SUB touch_cell_ahead (has_bumped AS BYTE)
  DIM direction AS BYTE = (heading + QUARTER_TURN / 2) / QUARTER_TURN
  DIM cell AS BYTE = player_cell + cell_step(direction)
  SELECT CASE tile(cell) AND KIND_BITS
    CASE DOOR_KIND
      IF tile(cell) = PLAIN_DOOR + DOOR_KIND OR keys > 0 THEN
        CALL open_door(cell)
      ELSEIF cell <> rattled_cell THEN
        CALL start_sound(SOUND_LOCKED)
        CALL say("locked. find the key!")
      END IF
    CASE SECRET_KIND
      IF has_bumped THEN CALL push_secret_wall(cell, direction)
    CASE WAY_ON_KIND
      outcome = FOUND_WAY_ON
  END SELECT
  rattled_cell = cell
END SUB

' Gives whether the player had room for it.
FUNCTION take AS BYTE (shape AS BYTE)
  SELECT CASE shape
    CASE BUN_BASKET
      IF buns = MOST_BUNS THEN RETURN FALSE
      buns = MIN(buns + BUNS_IN_BASKET, MOST_BUNS)
      CALL start_sound(SOUND_PICKUP)
      CALL say("fresh buns")
    CASE CUP_OF_TEA
      IF pluck = MOST_PLUCK THEN RETURN FALSE
      pluck = MIN(pluck + PLUCK_IN_TEA, MOST_PLUCK)
      CALL start_sound(SOUND_PICKUP)
      CALL say("a nice cup of tea")
    CASE JAM_TART
      tarts += 1
      CALL start_sound(SOUND_TREASURE)
      CALL say("a jam tart!")
    CASE GOLDEN_KEY
      keys = 1
      CALL start_sound(SOUND_TREASURE)
      CALL say("the golden key!")
    CASE ELSE
      RETURN FALSE
  END SELECT
  CALL status_changed()
  RETURN TRUE
END FUNCTION

' Only the player's cell counts, not the view, so it works backwards and sideways too.
SUB pick_up ()
  IF plan(player_cell, floor_number) < PLAN_BUNS OR plan(player_cell, floor_number) > PLAN_KEY THEN EXIT SUB
  FOR index AS BYTE = 1 TO thing_count - 1
    IF things(index).cell <> player_cell THEN CONTINUE FOR
    IF take(things(index).shape) THEN things(index).shape = NO_SHAPE
  NEXT
END SUB

SUB throw_bun ()
  buns -= 1
  reload_pictures_left = RELOAD_PICTURES
  bun_east = stride_south(heading + QUARTER_TURN) * BUN_STRIDES
  bun_south = stride_south(heading) * BUN_STRIDES
  things(THE_BUN).x = player_x + bun_east
  things(THE_BUN).y = player_y + bun_south
  things(THE_BUN).cell = player_cell
  things(THE_BUN).shape = FLYING_BUN
  CALL start_sound(SOUND_THROW)
  CALL status_changed()
  CALL make_noise()
END SUB

SUB move_bun () SHARED
  IF things(THE_BUN).shape = NO_SHAPE THEN EXIT SUB
  DIM x AS INT = things(THE_BUN).x + bun_east
  DIM y AS INT = things(THE_BUN).y + bun_south
  things(THE_BUN).x = x
  things(THE_BUN).y = y
  things(THE_BUN).last_cell = things(THE_BUN).cell
  things(THE_BUN).cell = cell_at(x, y)
  IF offer_bun(x, y) OR tile(things(THE_BUN).cell) <> EMPTY THEN things(THE_BUN).shape = NO_SHAPE
END SUB

CONST STAND_STILL = 1

' The angle from the heading to the way that the buttons lead.
FUNCTION course_of AS BYTE (buttons AS BYTE)
  CONST EIGHTH_TURN = QUARTER_TURN / 2
  SELECT CASE buttons AND (FORWARD OR BACKWARD OR STEP_LEFT OR STEP_RIGHT)
    CASE FORWARD : RETURN 0
    CASE FORWARD + STEP_RIGHT : RETURN EIGHTH_TURN
    CASE STEP_RIGHT : RETURN 2 * EIGHTH_TURN
    CASE BACKWARD + STEP_RIGHT : RETURN 3 * EIGHTH_TURN
    CASE BACKWARD : RETURN 4 * EIGHTH_TURN
    CASE BACKWARD + STEP_LEFT : RETURN 5 * EIGHTH_TURN
    CASE STEP_LEFT : RETURN 6 * EIGHTH_TURN
    CASE FORWARD + STEP_LEFT : RETURN 7 * EIGHTH_TURN
  END SELECT
  RETURN STAND_STILL
END FUNCTION

SUB move_player (buttons AS BYTE) SHARED
  IF buttons AND TURN_LEFT THEN heading -= turn_speed
  IF buttons AND TURN_RIGHT THEN heading += turn_speed
  IF buttons AND (TURN_LEFT OR TURN_RIGHT) THEN turn_speed = FULL_TURN ELSE turn_speed = FIRST_TURN

  DIM course AS BYTE = course_of(buttons)
  IF course <> STAND_STILL THEN
    DIM has_bumped AS BYTE = walk(heading + course)
    IF buttons AND FORWARD THEN CALL touch_cell_ahead(has_bumped)
    CALL pick_up()
  END IF

  IF reload_pictures_left > 0 THEN reload_pictures_left -= 1
  IF (buttons AND THROW) <> 0 AND holds_bun() THEN CALL throw_bun()
END SUB

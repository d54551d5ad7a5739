' Builds a floor of the castle from its plan.

DIM guard_speed(FLOOR_COUNT) AS BYTE = 18, 24
DIM texture_of(8) AS BYTE = STONE, FLAG, BRICK, WINDOW, SHELVES, PLAIN_DOOR, LOCKED_DOOR, ARCHWAY
DIM shape_of(5) AS BYTE = POTTED_TREE, BUN_BASKET, JAM_TART, CUP_OF_TEA, GOLDEN_KEY

SUB build_cell (cell AS BYTE, feature AS BYTE)
  tile(cell) = EMPTY
  recess(cell) = 0
  slide(cell) = 0
  area(cell) = 0
  is_taken(cell) = feature = PLAN_TREE
  SELECT CASE feature
    CASE PLAN_STONE TO PLAN_SHELVES : tile(cell) = texture_of(feature) + WALL_KIND
    CASE PLAN_DOOR, PLAN_LOCKED_DOOR : CALL add_door(cell, texture_of(feature))
    CASE PLAN_ARCHWAY : tile(cell) = ARCHWAY + WAY_ON_KIND
    CASE PLAN_SECRET : tile(cell) = (tile(cell - 1) AND TEXTURE_BITS) + SECRET_KIND
    CASE PLAN_PLAYER : CALL place_player(cell)
    CASE PLAN_GUARD : CALL add_guard(cell)
    CASE PLAN_TREE TO PLAN_KEY : CALL add_thing(cell, shape_of(feature - PLAN_TREE))
  END SELECT
END SUB

' A flood fill. It covers secret walls, and gives a door to the first area that reaches it.
SUB flood_area (start AS BYTE, number AS BYTE)
  DIM pending(64) AS BYTE
  DIM count AS BYTE = 1
  pending(0) = start
  area(start) = number
  DO WHILE count > 0
    count -= 1
    DIM cell AS BYTE = pending(count)
    FOR direction AS BYTE = EAST TO NORTH
      DIM neighbour AS BYTE = cell + cell_step(direction)
      IF area(neighbour) <> 0 THEN CONTINUE FOR
      area(neighbour) = number
      IF tile(neighbour) = EMPTY OR (tile(neighbour) AND KIND_BITS) = SECRET_KIND THEN
        pending(count) = neighbour
        count += 1
      END IF
    NEXT
  LOOP
END SUB

SUB find_areas ()
  DIM count AS BYTE = 0
  FOR cell AS BYTE = 0 TO 255
    IF tile(cell) = EMPTY AND area(cell) = 0 THEN
      count += 1
      CALL flood_area(cell, count)
    END IF
  NEXT
END SUB

SUB enter_floor (number AS BYTE) SHARED
  floor_number = number
  outcome = PLAYING
  thing_count = THE_BUN
  CALL add_thing(0, NO_SHAPE)
  CALL clear_doors()
  CALL clear_guards(guard_speed(number))
  FOR cell AS BYTE = 0 TO 255
    CALL build_cell(cell, plan(cell, number))
  NEXT
  CALL find_areas()
  CALL reset_status()
END SUB

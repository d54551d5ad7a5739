' The map, with north at the top and the player's trail on it.

CONST MAP_LEFT = (VIEW_WIDTH - MAZE_WIDTH) / 2
CONST MAP_TOP = (VIEW_HEIGHT - MAZE_HEIGHT) / 2

' By kind of block, and by heading.
DIM block_glyph(4) AS BYTE = BLANK, DOT, SOLID, SOLID
DIM block_colour(4) AS BYTE = BLACK, CYAN, ORANGE, LIGHT_GREEN
DIM arrow(4) AS BYTE = POINTS_UP, POINTS_RIGHT, POINTS_DOWN, POINTS_LEFT

SUB draw_map() SHARED STATIC
  CALL fill(0, 0, VIEW_WIDTH - 1, VIEW_HEIGHT - 1, BLANK, BLACK)
  FOR y AS BYTE = 0 TO MAZE_HEIGHT - 1
    FOR x AS BYTE = 0 TO MAZE_WIDTH - 1
      CALL put(MAP_LEFT + x, MAP_TOP + y, block_glyph(maze(x, y)), block_colour(maze(x, y)))
    NEXT
  NEXT
  CALL put(MAP_LEFT + player_x, MAP_TOP + player_y, arrow(heading) + REVERSED, WHITE)
END SUB

SUB draw_congratulations() SHARED STATIC
  CALL caption(MAP_TOP - 2, "you found the way out!", LIGHT_GREEN)
  CALL caption(MAP_TOP + MAZE_HEIGHT + 1, "press n for a new maze", WHITE)
END SUB

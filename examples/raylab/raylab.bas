' One grid seen two ways: a map with the fan of rays, beside the camera's view of the same hits.
' The keys are on the screen. A demo plays until one is pressed.

INCLUDE "trigono.bas"
INCLUDE "../common/controls.bas"
INCLUDE "../common/bitmap.bas"
INCLUDE "world.bas"
INCLUDE "lens.bas"
INCLUDE "rays.bas"
INCLUDE "overhead.bas"
INCLUDE "camera.bas"
INCLUDE "demo.bas"
INCLUDE "../common/playback.bas"
INCLUDE "commands.bas"
INCLUDE "readout.bas"

' Casting draws nothing, so the next frame's rays are cast while a finished picture waits for the beam.
DIM picture_is_waiting AS BYTE

SUB show_picture()
  DO : LOOP UNTIL beam_is_in_border()
  CALL show_observer()
  CALL swap_pages()
  picture_is_waiting = 0
END SUB

BORDER 0
BACKGROUND 0
FOR page AS BYTE = 0 TO 1
  hidden = page
  CALL clear_page()
  CALL prepare_map()
  CALL prepare_camera()
  CALL prepare_readout()
NEXT
VMODE MULTI
CALL restart()
DO
  CALL obey(controls())
  CALL aim_rays()
  FOR number AS BYTE = 0 TO ray_count - 1
    IF picture_is_waiting THEN IF beam_is_in_border() THEN CALL show_picture()
    CALL cast_ray(number)
  NEXT
  IF picture_is_waiting THEN CALL show_picture()
  CALL listen()
  CALL draw_map()
  CALL listen()
  CALL draw_camera()
  CALL draw_readout()
  picture_is_waiting = 1
LOOP

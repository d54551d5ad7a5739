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
  CALL cast_rays()
  CALL listen()
  CALL draw_map()
  CALL listen()
  CALL draw_camera()
  CALL draw_readout()
  CALL wait_for_border()
  CALL show_observer()
  CALL flip()
LOOP

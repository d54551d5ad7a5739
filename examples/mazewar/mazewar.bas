' Wireframe corridors in the manner of Maze War. W and S or the joystick step, A and D sidestep, and the cursor
' keys turn. A demo plays until then.

INCLUDE "../common/controls.bas"
INCLUDE "../common/bitmap.bas"
INCLUDE "world.bas"
INCLUDE "lines.bas"
INCLUDE "corridor.bas"
INCLUDE "overhead.bas"
INCLUDE "demo.bas"
INCLUDE "../common/playback.bas"

BORDER 0
FOR page AS BYTE = 0 TO 1
  hidden = page
  CALL clear_page()
  CALL colour_view()
  CALL draw_maze()
NEXT
CALL restart()
DIM held AS BYTE, tapped AS BYTE
DO
  held = controls() OR tapped
  CALL move(held)
  CALL clear_view()
  ' A tap can be shorter than a frame.
  tapped = live_controls() AND NOT held
  CALL draw_corridor()
  CALL draw_player()
  CALL flip()
LOOP

' A small raycaster. W, S, A, D and the cursor keys, or a joystick in port 2, take over from the demo.

INCLUDE "trigono.bas"
INCLUDE "../common/controls.bas"
INCLUDE "world.bas"
INCLUDE "display.bas"
INCLUDE "rays.bas"

CONST BEAR_LEFT = FORWARD + TURN_LEFT : CONST BEAR_RIGHT = FORWARD + TURN_RIGHT
DIM SHARED demo(38) AS BYTE = _
  FORWARD, 45, BEAR_RIGHT, 3, FORWARD, 24, BEAR_LEFT, 6, FORWARD, 53, BEAR_RIGHT, 16, FORWARD, 19, BEAR_RIGHT, 1, _
  FORWARD, 61, BEAR_RIGHT, 14, FORWARD, 71, BEAR_RIGHT, 17, FORWARD, 50, BEAR_LEFT, 11, FORWARD, 18, BEAR_RIGHT, 10, _
  FORWARD, 50, TURN_RIGHT, 20, 0, 0
INCLUDE "../common/playback.bas"

CALL restart()
DO
  CALL move(controls())
  CALL cast_rays()
  CALL flip()
LOOP

' Castle Crumb: find the way out to the picnic, past guards who tickle anyone they catch.
' A guard who is thrown a bun eats it and takes a nap. README.md explains the technique.
'
' Joystick in port 2, or W and S to walk, A and D to turn, Q and E to step sideways and space to throw.

INCLUDE "trigono.bas"
INCLUDE "keycodes_c64.bas"
INCLUDE "common.bas"

INCLUDE "art/palette.bas"
INCLUDE "art/walls.bas"
INCLUDE "art/shapes.bas"
INCLUDE "art/font.bas"
INCLUDE "art/hand.bas"
INCLUDE "art/plans.bas"

INCLUDE "machine/video.bas"
INCLUDE "machine/overlays.bas"
INCLUDE "machine/sound.bas"
INCLUDE "machine/controls.bas"

INCLUDE "game/world.bas"
INCLUDE "game/status.bas"
INCLUDE "game/doors.bas"
INCLUDE "game/guards.bas"
INCLUDE "game/player.bas"
INCLUDE "game/floors.bas"
INCLUDE "game/demo.bas"

INCLUDE "view/projection.bas"
INCLUDE "view/scalers.bas"
INCLUDE "view/rays.bas"
INCLUDE "view/things.bas"

CONST ENDING_PICTURES = 60

DIM is_demo AS BYTE
DIM darkness AS BYTE

SUB show_picture ()
  CALL draw_walls()
  CALL draw_things()
  CALL draw_plate()
  IF darkness > 0 THEN CALL darken_view(darkness)
  CALL draw_status()
  CALL play_sounds()
  CALL wait_for_beam()
  CALL place_overlays(darkness < 2, holds_bun(), sway)
  CALL flip()
END SUB

' The game takes one step for each picture, so the same buttons always give the same game.
SUB take_step ()
  DIM buttons AS BYTE
  IF is_demo THEN buttons = recorded_buttons() ELSE buttons = held_buttons()
  CALL move_player(buttons)
  CALL move_bun()
  CALL move_doors()
  CALL move_secret_wall()
  CALL move_guards()
END SUB

SUB play_floor (number AS BYTE)
  CALL enter_floor(number)
  IF is_demo THEN
    CALL say_always("press fire or any key to play")
  ELSEIF number = 0 THEN
    CALL say("find the key and the way out")
  ELSE
    CALL say("up the garden steps. one more floor!")
  END IF
  darkness = FULL_DARKNESS
  DO
    IF darkness > 0 THEN darkness -= 1
    CALL take_step()
    CALL show_picture()
  LOOP WHILE outcome = PLAYING
END SUB

SUB show_ending (headline AS STRING * 12, effect AS BYTE)
  CALL show_banner(headline)
  CALL start_sound(effect)
  FOR picture AS BYTE = 1 TO ENDING_PICTURES
    CALL show_picture()
  NEXT
END SUB

SUB fade_out ()
  DO WHILE darkness < FULL_DARKNESS
    darkness += 1
    CALL show_picture()
  LOOP
  CALL hide_banner()
END SUB

SUB play_game ()
  CALL equip_player()
  FOR number AS BYTE = 0 TO FLOOR_COUNT - 1
    CALL play_floor(number)
    IF outcome = TICKLED_OUT THEN
      CALL say("too giggly to go on. try again!")
      CALL show_ending("tickled out!", SOUND_LOSE)
    ELSEIF number = FLOOR_COUNT - 1 THEN
      IF tarts = MOST_TARTS THEN CALL say("every tart! what a picnic!") ELSE CALL say("just in time for the picnic!")
      CALL show_ending("you are out!", SOUND_WIN)
    ELSE
      CALL start_sound(SOUND_TREASURE)
    END IF
    CALL fade_out()
    IF outcome = TICKLED_OUT THEN EXIT FOR
  NEXT
END SUB

SUB play_demo ()
  is_demo = TRUE
  CALL equip_player()
  CALL rewind_demo()
  CALL show_banner("castle crumb")
  CALL play_floor(0)
  CALL fade_out()
  is_demo = FALSE
END SUB

CALL set_up_video()
CALL set_up_overlays()
CALL set_up_sound()
CALL set_up_status()
CALL turn_on_video()
DO
  CALL play_demo()
  IF outcome = INTERRUPTED THEN CALL play_game()
LOOP

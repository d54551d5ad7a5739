' Plays a demo until a key or the joystick is touched. The program first defines `restart` and `demo`, a list of
' controls and the frames that each is held for, which ends with 0 frames.

DIM SHARED demo_is_playing AS BYTE = 1
DIM keys_were_up AS BYTE, place AS BYTE, frames_left AS BYTE

' Call this once a frame. The RETURN that was typed after RUN may still be down, and must not end the demo.
FUNCTION controls AS BYTE () SHARED
  IF NOT any_key() THEN keys_were_up = 1 ELSE IF keys_were_up OR (KEY(KEY_RETURN) = 0) THEN demo_is_playing = 0
  IF JOY(2) THEN demo_is_playing = 0
  IF demo_is_playing = 0 THEN RETURN live_controls()
  IF frames_left = 0 AND demo(place + 1) = 0 THEN place = 0 : CALL restart()
  IF frames_left = 0 THEN frames_left = demo(place + 1) : place += 2
  frames_left -= 1
  RETURN demo(place - 2)
END FUNCTION

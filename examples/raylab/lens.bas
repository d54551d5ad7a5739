' The camera's settings. The view is a window `focal_length` pixels in front of the observer, cut into strips.

SHARED CONST VIEW_WIDTH = 160
SHARED CONST MOST_RAYS = 40

SHARED CONST FIELDS = 6
CONST NARROWEST_FIELD = 40
CONST FIELD_STEP = 10
CONST RAY_COUNTS = 5
CONST SLOT_WIDTH = VIEW_WIDTH / MOST_RAYS

FUNCTION focal_length_of AS BYTE (field AS BYTE)
  RETURN CBYTE(VIEW_WIDTH / 2 / TAN((NARROWEST_FIELD + FIELD_STEP * field) * PI / 360) + 0.5)
END FUNCTION

DIM SHARED focal_lengths(FIELDS) AS BYTE = TABLE focal_length_of
DIM counts(RAY_COUNTS) AS BYTE = 5, 8, 10, 20, MOST_RAYS
DIM count_choice AS BYTE

DIM SHARED field_choice AS BYTE, field_of_view AS BYTE, focal_length AS BYTE
DIM SHARED ray_count AS BYTE, strip_width AS BYTE
' The view is drawn in slots, and a strip fills one or more of them.
DIM SHARED slot_ray(MOST_RAYS) AS BYTE
' The selected ray, and the cosine of its angle to the heading, in 256ths.
DIM SHARED selected AS BYTE, selected_cosine AS WORD

SUB select_ray(ray AS BYTE) SHARED
  IF ray >= ray_count THEN EXIT SUB
  selected = ray
  DIM sideways AS LONG = CINT(ray) * strip_width + strip_width / 2 - VIEW_WIDTH / 2
  DIM ahead AS LONG = focal_length
  ' Eight times the length from the observer to the strip's centre.
  DIM length AS WORD = SQR((sideways * sideways + ahead * ahead) * 64)
  selected_cosine = CWORD((ahead * 8 * 256 + length / 2) / length)
END SUB

SUB choose_field(choice AS BYTE)
  IF choice >= FIELDS THEN EXIT SUB
  field_choice = choice
  field_of_view = NARROWEST_FIELD + FIELD_STEP * choice
  focal_length = focal_lengths(choice)
  CALL select_ray(selected)
END SUB

' The selection stays at the same place in the view.
SUB choose_count(choice AS BYTE)
  IF choice >= RAY_COUNTS THEN EXIT SUB
  DIM place AS BYTE = selected * strip_width + strip_width / 2
  count_choice = choice
  ray_count = counts(choice)
  strip_width = VIEW_WIDTH / ray_count
  FOR slot AS BYTE = 0 TO MOST_RAYS - 1
    slot_ray(slot) = slot * SLOT_WIDTH / strip_width
  NEXT
  CALL select_ray(place / strip_width)
END SUB

SUB change_field(change AS BYTE) SHARED
  CALL choose_field(field_choice + change)
END SUB

SUB change_count(change AS BYTE) SHARED
  CALL choose_count(count_choice + change)
END SUB

SUB reset_lens() SHARED
  CALL choose_field(FIELDS / 2)
  CALL choose_count(RAY_COUNTS - 1)
  CALL select_ray(MOST_RAYS / 4 * 3)
END SUB

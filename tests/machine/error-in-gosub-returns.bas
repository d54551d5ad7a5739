' Nothing is unwound by an error, so the handler's RETURN ends the GOSUB that raised it.
ON ERROR GOTO failed
FOR i AS BYTE = 1 TO 3
  GOSUB work
  PRINT "back "; i
NEXT i
END

work:
  IF i = 2 THEN ERROR 77
  PRINT "worked"
  RETURN

failed:
  PRINT "error "; ERR()
  RETURN

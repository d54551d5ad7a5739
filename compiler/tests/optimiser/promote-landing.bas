' The handler sees the stage that the error came in.
DIM stage AS BYTE
ON ERROR GOTO failed
stage = 1
POKE 1024, 7 / (PEEK(1025) AND 0)
stage = 2
END
failed:
POKE 1026, stage

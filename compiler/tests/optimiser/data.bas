' Only the first table is written, so the second still folds.
DIM scores(2) AS BYTE @score_data
DIM sizes(2) AS BYTE @size_data
scores(PEEK(1024) AND 1) = 9
POKE 1025, scores(1) + sizes(1)
score_data:
DATA AS BYTE 1, 2
size_data:
DATA AS BYTE 30, 40

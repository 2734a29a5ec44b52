# A game on two sides, for testing the deck. Each level is one byte, which is its number.
10 CLEAR 39999: PRINT "Press a key to start": PAUSE 0
20 POKE 40001,99: SAVE "score" CODE 40001,1
30 LET level=1: GO SUB 100
40 PRINT "Turn the tape, press a key": PAUSE 0
50 LET level=2: GO SUB 100
60 LET level=3: GO SUB 100
70 POKE 40001,0: LOAD "score" CODE
80 PRINT "The end, with ";PEEK 40001: PAUSE 0
90 LET level=2: GO SUB 100: PRINT "Round again": STOP
100 LOAD "" CODE 40000
110 IF PEEK 40000<>level THEN PRINT "Wrong level": STOP
120 PRINT "Playing level ";level: RETURN

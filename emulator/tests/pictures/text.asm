; Text in 38 columns and 24 rows, scrolled.
        poke $d011, $15
        poke $d016, $03
        mark

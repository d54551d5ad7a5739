; A multicolour bitmap.
        poke $d011, $3b
        poke $d016, $18
        mark

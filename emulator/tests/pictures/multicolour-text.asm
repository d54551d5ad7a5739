; Multicolour text, scrolled so that a gap opens on the left and at the top.
        poke $d011, $1f
        poke $d016, $1d
        mark

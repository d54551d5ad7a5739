//! XC=BASIC source in; PRG bytes, debug information and diagnostics out.

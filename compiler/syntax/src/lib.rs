//! The lexer, parser and syntax tree of XC=BASIC.

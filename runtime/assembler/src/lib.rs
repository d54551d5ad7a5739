//! The 6502 table, assembler, linker and disassembler.

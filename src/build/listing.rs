//! Takes a build; gives it as text for people and debuggers: a listing, a memory map, and label files.

use breadbin_assembler::{Disassembled, Mode, disassemble};
use breadbin_compiler::Label;

use super::Build;
use crate::host::console::harmless;

/// Every instruction in address order, under its source line, with its bytes and cycles.
pub fn listing(build: &Build) -> String {
    let mut text = String::new();
    let mut current_line = None;
    for code in &build.output.code {
        for label in labels_at(build, code.address) {
            text += &format!("\n{}:\n", label.name);
            current_line = None;
        }
        let line = build.span_at(code.address).map(|span| build.line_of(span));
        match line {
            _ if line == current_line => {}
            Some(line) => text += &format!("; {}  {}\n", build.place_of(line), build.text_of(line)),
            None => text += "; (no source line)\n",
        }
        current_line = line;
        let bytes = build.bytes_from(code.address);
        for instruction in disassemble(&bytes[..bytes.len().min(code.size.into())], code.address) {
            text += describe(build, instruction).trim_end();
            text.push('\n');
        }
    }
    harmless(text.trim_start())
}

fn describe(build: &Build, instruction: Disassembled) -> String {
    let Disassembled { address, opcode, operand } = instruction;
    let bytes = build.bytes_from(address).iter().take(opcode.size.into());
    let bytes: String = bytes.map(|byte| format!("{byte:02X} ")).collect();
    let may_take_longer = opcode.mode == Mode::Relative || opcode.page_cross_penalty;
    let cycles = format!("{}{}", opcode.cycles, if may_take_longer { "+" } else { "" });
    let names_address = opcode.size > 1 && opcode.mode != Mode::Immediate;
    let label = labels_at(build, operand).first().filter(|_| names_address).map_or("", |label| &label.name);
    format!("  {address:04X}  {bytes:9} {instruction:14}{cycles:4}{label}")
}

fn labels_at(build: &Build, address: u16) -> &[Label] {
    let labels = &build.output.labels;
    &labels[labels.partition_point(|label| label.address < address)
        ..labels.partition_point(|label| label.address <= address)]
}

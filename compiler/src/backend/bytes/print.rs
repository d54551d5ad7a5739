//! The byte IR as text, for `--emit`.

use std::fmt::{self, Display, Formatter};

use super::{Address, Addressing, Base, Body, Home, Immediate, InRegisters, Op, Var};

impl Display for Address {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.base {
            Base::Zero => write!(out, "${:04x}", self.offset as u16),
            Base::Symbol(crate::ir::Symbol::Object(object)) => write!(out, "{object}{:+}", self.offset),
            base => write!(out, "{base:?}{:+}", self.offset),
        }
    }
}

impl Display for Body {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for id in self.cfg().order {
            let block = &self.blocks[id];
            writeln!(out, "{id}:")?;
            for instruction in &block.instructions {
                let results = self.list(instruction.op.results());
                let equals = if results.is_empty() { "" } else { " = " };
                writeln!(
                    out,
                    "  {results}{equals}{} {}",
                    self.verb(instruction.op),
                    self.list(instruction.op.operands())
                )?;
            }
            writeln!(out, "  {:?} on {}", block.exit, self.list(block.exit.operands()))?;
        }
        Ok(())
    }
}

impl Body {
    fn verb(&self, op: Op) -> String {
        let registers = |vars: InRegisters| -> String {
            "AXY".chars().zip(vars).filter_map(|(name, var)| var.map(|_| name)).collect()
        };
        match op {
            Op::Copy { .. } => "copy".to_owned(),
            Op::Bind { .. } => "bind".to_owned(),
            Op::Store { at, .. } => format!("store {},", self.name(at)),
            Op::Logic { mnemonic, .. } | Op::Shift { mnemonic, .. } | Op::Machine(mnemonic) => {
                mnemonic.name().to_owned()
            }
            Op::Step { by, .. } => format!("step {by:+}"),
            Op::SignFill { .. } => "sign".to_owned(),
            Op::Add { carry, .. } => format!("add {carry:?}"),
            Op::Subtract { carry, .. } => format!("subtract {carry:?}"),
            Op::Receive { outputs } => format!("receive {}", registers(outputs)),
            Op::Call { callee, inputs, .. } => format!("call {callee:?} {}", registers(inputs)),
            Op::Verbatim(id) => id.to_string(),
            Op::StackPointer { .. } => "stack pointer".to_owned(),
        }
    }

    fn list(&self, vars: impl Iterator<Item = Var>) -> String {
        vars.map(|var| self.name(var)).collect::<Vec<_>>().join(", ")
    }

    fn name(&self, var: Var) -> String {
        match self.homes[var] {
            Home::Slot => var.to_string(),
            Home::Immediate(Immediate::Number(number)) => format!("#{number}"),
            Home::Immediate(Immediate::Low(address)) => format!("#<{address}"),
            Home::Immediate(Immediate::High(address)) => format!("#>{address}"),
            Home::Memory(access) => match access.addressing {
                Addressing::Direct(address) => format!("{var}[{address}]"),
                Addressing::Indexed(address, index) => format!("{var}[{address}, {}]", self.name(index)),
                Addressing::Indirect { low, high, index } => format!("{var}[({low}, {high}), {}]", self.name(index)),
            },
        }
    }
}

//! Decimal arithmetic as the NMOS 6502 does it, with its odd flags and its results for digits above 9.
//!
//! Each function takes the registers and an operand, and leaves A and the flags as the instruction would.

use mos6502::registers::{Registers, Status};

pub fn set_sign_and_zero(status: &mut Status, value: u8) {
    status.set(Status::PS_NEGATIVE, value & 0x80 != 0);
    status.set(Status::PS_ZERO, value == 0);
}

/// ADC. Z comes from the binary sum; N and V from the sum before its high digit is corrected.
pub fn add(registers: &mut Registers, operand: u8) {
    let status = &mut registers.status;
    let (left, right) = (u16::from(registers.accumulator), u16::from(operand));
    let carry = u16::from(status.contains(Status::PS_CARRY));
    let mut low = (left & 0x0F) + (right & 0x0F) + carry;
    if low > 9 {
        low = ((low + 6) & 0x0F) + 0x10;
    }
    let mut sum = (left & 0xF0) + (right & 0xF0) + low;
    status.set(Status::PS_ZERO, (left + right + carry) & 0xFF == 0);
    status.set(Status::PS_NEGATIVE, sum & 0x80 != 0);
    status.set(Status::PS_OVERFLOW, !(left ^ right) & (left ^ sum) & 0x80 != 0);
    if sum >= 0xA0 {
        sum += 0x60;
    }
    status.set(Status::PS_CARRY, sum > 0xFF);
    registers.accumulator = sum as u8;
}

/// SBC. Every flag comes from the binary difference.
pub fn subtract(registers: &mut Registers, operand: u8) {
    let status = &mut registers.status;
    let (left, right) = (i16::from(registers.accumulator), i16::from(operand));
    let borrow = i16::from(!status.contains(Status::PS_CARRY));
    let binary = left - right - borrow;
    set_sign_and_zero(status, binary as u8);
    status.set(Status::PS_OVERFLOW, (left ^ right) & (left ^ binary) & 0x80 != 0);
    status.set(Status::PS_CARRY, binary >= 0);
    let mut low = (left & 0x0F) - (right & 0x0F) - borrow;
    if low < 0 {
        low = ((low - 6) & 0x0F) - 0x10;
    }
    let difference = (left & 0xF0) - (right & 0xF0) + low;
    registers.accumulator = if difference < 0 { difference - 0x60 } else { difference } as u8;
}

/// ARR: AND and ROR, after which each digit is corrected according to its value before the rotation.
pub fn and_rotate(registers: &mut Registers, operand: u8) {
    let status = &mut registers.status;
    let masked = registers.accumulator & operand;
    let mut result = masked >> 1 | u8::from(status.contains(Status::PS_CARRY)) << 7;
    set_sign_and_zero(status, result);
    status.set(Status::PS_OVERFLOW, (result ^ masked) & 0x40 != 0);
    if masked & 0x0F >= 5 {
        result = result & 0xF0 | result.wrapping_add(6) & 0x0F;
    }
    let carry = masked >> 4 >= 5;
    status.set(Status::PS_CARRY, carry);
    registers.accumulator = if carry { result.wrapping_add(0x60) } else { result };
}

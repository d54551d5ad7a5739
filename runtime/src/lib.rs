//! What runs on the C64, and the facts of the machine.

//! Structured items, and texts among them.

use breadbin_assembler::ItemKind::*;
use breadbin_assembler::Mnemonic::*;
use breadbin_assembler::{Error, Expr, Image, Item, ItemKind, LinePlacement, Mode, Namespace, Symbol, link};

/// Links at $1000, with each item's index as its tag.
fn try_link(kinds: impl IntoIterator<Item = ItemKind>) -> Result<Image, Vec<Error>> {
    link(&(0..).zip(kinds).map(|(tag, kind)| Item::new(tag, kind)).collect::<Vec<_>>(), 0x1000)
}

fn linked(kinds: impl IntoIterator<Item = ItemKind>) -> Image {
    try_link(kinds).unwrap()
}

fn label(name: &str) -> ItemKind {
    Label(Symbol::system(name))
}

fn named(name: &str) -> Expr {
    Symbol::system(name).into()
}

fn block(source: &str, scope: u32, bindings: &[(&str, Expr)]) -> ItemKind {
    let bindings = bindings.iter().map(|(name, expr)| (name.to_string(), expr.clone())).collect();
    Text(breadbin_assembler::Text { source: source.into(), namespace: Namespace::User, scope, bindings })
}

#[test]
fn the_value_picks_the_mode_unless_an_index_could_wrap() {
    let image = linked([
        Instruction(Lda, Mode::Absolute, named("fast")),
        Instruction(Lda, Mode::ZeroPageX, named("slow")),
        Instruction(Lda, Mode::AbsoluteX, named("fast") - 3),
        Instruction(Asl, Mode::Implied, 0.into()),
        Byte(named("slow").high()),
        Word(named("slow").low() + 1),
        Define(Symbol::system("fast"), 2.into()),
        label("slow"),
    ]);
    assert_eq!(image.bytes, [0xa5, 2, 0xbd, 0x0c, 0x10, 0xbd, 0xff, 0xff, 0x0a, 0x10, 0x0d, 0]);
}

#[test]
fn only_a_branch_that_does_not_reach_grows() {
    let forward = |gap| linked([Branch(Beq, named("to")), Bytes(vec![0; gap]), label("to")]).bytes;
    assert_eq!(forward(127)[..2], [0xf0, 127]);
    assert_eq!(forward(128)[..5], [0xd0, 3, 0x4c, 0x85, 0x10]);
    let backward = |gap| linked([label("to"), Bytes(vec![0; gap]), Branch(Bcc, named("to"))]).bytes.split_off(gap);
    assert_eq!(backward(126), [0x90, 0x80]);
    assert_eq!(backward(127), [0xb0, 3, 0x4c, 0x00, 0x10]);
}

#[test]
fn branches_that_push_each_other_out_of_reach_settle() {
    for count in [3, 200] {
        // Each branch just reaches over the next one, and the last does not reach.
        let links = (0..count).flat_map(|index| {
            [Branch(Bne, named(&format!("l{}", index + 1))), label(&format!("l{index}")), Bytes(vec![0; 125])]
        });
        let image = linked(links.chain([Bytes(vec![0; 3]), label(&format!("l{count}"))]));
        assert_eq!(image.bytes.len(), count * 130 + 3);
    }
}

#[test]
fn trailing_reserves_are_not_in_the_file() {
    let image =
        linked([Reserve(1), Origin(0x1002), Byte(7.into()), Reserve(2), Align(256), label("table"), Reserve(9)]);
    assert_eq!(image.prg(), [0x00, 0x10, 0, 0xff, 7]);
    assert_eq!((image.address(&Symbol::system("table")), image.end), (Some(0x1100), 0x1109));
    assert_eq!((image.items[4].address, image.items[4].size), (0x1005, 251));
}

#[test]
fn errors_carry_their_tags() {
    let errors = |kinds: Vec<ItemKind>| -> Vec<_> {
        try_link(kinds).unwrap_err().into_iter().map(|error| format!("{} {}", error.tag, error.message)).collect()
    };
    assert_eq!(
        errors(vec![Byte(named("absent")), Origin(0x1000), Instruction(Sta, Mode::Immediate, 0.into())]),
        [
            "0 `absent` is not defined",
            "1 the origin $1000 lies below the current address, $1001",
            "2 `sta` has no Immediate mode"
        ]
    );
    assert_eq!(
        errors(vec![Reserve(0xf000), Reserve(u32::MAX), Byte(0.into())]),
        ["1 the program does not fit in memory: this goes past $FFFF"]
    );
}

#[test]
fn namespaces_and_scopes_keep_names_apart() {
    let image = linked([
        label("loop"),
        Bytes(vec![0]),
        block("loop dc <{Loop}, <loop, <.mine", 1, &[("LOOP", named("loop"))]),
        block(".mine dc <.mine, <loop", 2, &[]),
        block(".mine", 1, &[]),
    ]);
    assert_eq!(image.bytes, [0, 0, 1, 6, 4, 1]);
    assert_eq!(
        image.symbols.into_iter().collect::<Vec<_>>(),
        [(Symbol::system("loop"), 0x1000), (Symbol::user("loop"), 0x1001)]
    );
}

#[test]
fn a_braced_name_means_what_it_did_where_it_was_written() {
    let image = linked([
        block(" mac both\n dc {n}, {1}\n endm", 1, &[("n", 1.into())]),
        block("; a call\n both {n}\n nop", 2, &[("n", 2.into())]),
    ]);
    assert_eq!(image.bytes, [1, 2, 0xea]);
    let placement = |line, address, size| LinePlacement { line, address, size };
    assert_eq!(image.items[1].lines, [placement(1, 0x1000, 2), placement(2, 0x1002, 1)]);
}

#[test]
fn a_long_chain_of_definitions_needs_no_pass_per_link() {
    let name = |index| Symbol::system(format!("s{index}"));
    let chain = (0..100_000).map(|index| Define(name(index), Expr::from(name(index + 1)) + 1));
    assert_eq!(linked(chain.chain([Label(name(100_000))])).symbols[&name(0)], 0x1000 + 100_000);
}

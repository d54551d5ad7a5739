//! The index of names that the language server reads.

use std::fmt::Write;

use breadbin_compiler::FileId;
use breadbin_compiler::index::Visibility;
use expect_test::expect;

use crate::Files;

const MAIN: &str = "\
INCLUDE \"shapes.bas\"
DECLARE FUNCTION twice AS INT (n AS INT)
DIM corners(SIDES) AS point
again: corners(0).x = twice(nothing)
PRINT corners(1 +
FUNCTION twice AS INT (n AS INT)
  twice = n * 2
END FUNCTION
CALL corners(0).home() : GOTO again
";

const SHAPES: &str = "\
SHARED CONST SIDES = 2 + 2
TYPE point
  x AS BYTE
  SUB home () STATIC
    THIS.x = 0
  END SUB
END TYPE
";

#[test]
fn a_broken_program_is_indexed_across_files() {
    let analysis = Files::main(MAIN).with("shapes.bas", SHAPES).analyse();
    assert_eq!(analysis.diagnostics.len(), 2);
    let (index, sources) = (&analysis.index, &analysis.sources);
    let mut listing = String::new();
    for (id, definition) in index.definitions.iter_enumerated() {
        let scope = match definition.scope {
            Visibility::Everywhere => "everywhere".to_owned(),
            Visibility::File(file) => format!("in file {}", file.0),
            Visibility::Local(owner) | Visibility::Member(owner) => format!("in {}", index.definitions[owner].name),
        };
        let extent = definition.extent;
        let lines = sources.file(extent.file).text[extent.start as usize..extent.end as usize].lines().count();
        write!(listing, "{:?} `{}` {scope}, {lines} long, at", definition.kind, definition.detail).unwrap();
        for span in index.occurrences(id) {
            assert_eq!(sources.file(span.file).text[span.start as usize..span.end as usize], definition.name);
            assert_eq!(index.definition_at(span.file, span.start), Some(id));
            write!(listing, " {}:{}", span.file.0, sources.line_of(span)).unwrap();
        }
        listing.push('\n');
    }
    expect![[r#"
        Label `again:` in file 0, 1 long, at 0:4 0:9
        Constant `SHARED CONST SIDES AS BYTE = 4` everywhere, 1 long, at 0:3 1:1
        Type `TYPE point` everywhere, 6 long, at 0:3 1:2
        Field `x AS BYTE` in point, 1 long, at 0:4 1:3 1:5
        Sub `SUB home () STATIC` in point, 3 long, at 0:9 1:4
        Function `FUNCTION twice AS INT (n AS INT)` in file 0, 3 long, at 0:2 0:4 0:6 0:7
        Variable `DIM corners(4) AS point` in file 0, 1 long, at 0:3 0:4 0:5 0:9
        Parameter `n AS INT` in twice, 1 long, at 0:6 0:7
    "#]]
    .assert_eq(&listing);
    assert_eq!(index.definition_at(FileId(0), 0), None);
}

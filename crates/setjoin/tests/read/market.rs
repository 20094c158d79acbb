//! Matrix Market files.

use crate::{assert_refused, guess, show};
use setjoin::read::Options;

fn file(rest: &str) -> String {
    format!("%%MatrixMarket matrix {}\n", rest.replace('/', "\n"))
}

#[test]
fn every_format_field_and_symmetry() {
    for (text, sets) in [
        ("COORDINATE Real General/% c//  2 3 2/2 3 -.5D+2//1 1 1e-999", "1: 1; 2: 3"),
        ("coordinate pattern symmetric/3 3 3/2 1/3 3/2 1", "1: 2; 2: 1; 3: 3"),
        ("coordinate real general/1 4 4/1 1 0/1 2 -0.0e7/1 3 NaN/1 4 12.", "1: 3|4"),
        ("coordinate real general/1 2 4/1 1 0.250/1 2 1/1 1 -25e-2/1 2 1", "1: 2"),
        ("coordinate integer skew-symmetric/3 3 3/2 1 4/1 2 4/3 1 1", "1: 3; 2: ; 3: 1"),
        ("coordinate complex hermitian/2 2 2/2 1 0 1/2 2 0 0", "1: 2; 2: 1"),
        ("array real general/2 3/1/0/0/0/2/3", "1: 1|3; 2: 3"),
        ("array integer symmetric/3 3/1/0/2/0/0/3", "1: 1|3; 2: ; 3: 1|3"),
        ("array real skew-symmetric/3 3/0/0/5", "1: ; 2: 3; 3: 2"),
        ("coordinate real general/0 0 0", ""),
    ] {
        assert_eq!(show(&guess(&file(text)).sets), sets, "{text}");
    }
}

#[test]
fn faults_name_their_line() {
    for (text, cause) in [
        ("coordinate real lopsided/1 1 0", "line 1: expected a banner"),
        ("coordinate real general", "before the line that gives its size"),
        ("coordinate real general/2 2", "line 2: expected the number of entries"),
        ("coordinate real symmetric/2 3 0", "line 2: a matrix with a symmetry must be square"),
        ("coordinate real general/2 2 1/0 1 1", "line 3: index 0 is outside"),
        ("coordinate real general/2 2 1/1 3 1", "line 3: index 3 is outside"),
        ("coordinate real general/2 2 1/1 1 1,5", "line 3: expected a number but found “1,5”"),
        ("coordinate real general/2 2 1/1 1 1 1", "line 3: expected the end of the line"),
        ("coordinate real general/2 2 2/1 1 1", "ends after 1 of its 2 entries"),
        ("coordinate real general/2 2 1/1 1 1/2 2 1", "line 4: there are more entries"),
        ("coordinate real general/2000001 1 0", "2000001 sets"),
        ("coordinate real general/1 18446744073709551615 0", "items are more than the limit"),
        ("coordinate real general/1 1 20000001", "20000001 entries"),
        ("array real general/2000000 20000000/1", "ends after 1 of"),
    ] {
        assert_refused(&file(text), &Options::default(), cause);
    }
}

//! Delimited files as people and their programs save them.

use crate::{assert_refused, guess, show};
use setjoin::read::{Column, Layout, Options, check_file, read};

const PAIRS: &str = "ann: jam|tea; bo: tea";
const LINES: &str = "1: egg|jam|tea; 2: tea; 3: egg|jam";

/// Each case is a text, its sets, and words from one of its doubts, or "" if it must have none.
fn check(cases: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for &(text, sets, doubt) in cases {
        let reading = guess(text);
        let (found, doubts) = (show(&reading.sets), reading.doubts.join(" "));
        if found != sets || doubts.is_empty() != doubt.is_empty() || !doubts.contains(doubt) {
            wrong.push(format!("{text:?}\n  {found:?}\n  {doubts}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn pairs_from_editors_and_spreadsheets() {
    check(&[
        ("ann,tea\nbo,tea\nann,jam", PAIRS, ""),
        ("\u{feff}User;ITEM\r\nann;tea\r\n;\r\nbo;tea\r\nann;jam\r\n\x1a", PAIRS, ""),
        ("ann\ttea\rbo\ttea\rann\tjam\r", PAIRS, ""),
        ("  ann   tea\nbo tea \n\n ann jam\n", PAIRS, ""),
        ("ann tea\nbo\ttea\nann jam\n", "1: ann tea; 2: bo|tea; 3: ann jam", "spaces occur too"),
        ("ann | tea\nbo | tea\nann | jam\n", PAIRS, ""),
        ("ann, \"tea\" ,,\n\" bo\",\u{a0}tea,,\nann,jam,,\nann,jam,,\n", PAIRS, ""),
        ("sep=:\nann:tea\nbo:tea\nann:jam\n", PAIRS, ""),
        ("\"sep=;\"\nuser;item\nann;tea\nbo;tea\nann;jam\n", PAIRS, ""),
        (",,\n,user,item\n,ann,tea\n,bo,tea\n,ann,jam\n", PAIRS, ""),
        (",ann,tea\n,bo,tea\n,ann,jam\n", PAIRS, ""),
        ("```csv\nann,tea\nbo,tea\nann,jam\n```\n", PAIRS, ""),
        ("user,item\nann,tea\nann,jam\nbo,tea\ncy,{}\n", "ann: jam|tea; bo: tea; cy: ", ""),
        ("user,item\nann,tea\nbo,\n,jam\n", "ann: tea; bo: ", "2 here, from line 3"),
        ("# Nodes: 3\n# From\tTo\n10\t2\n9\t2\n9 10\n10\t9\n", "9: 2|10; 10: 2|9", ""),
        ("{a-1},{b-2}\n{a-1},{b-3}\n", "{a-1}: {b-2}|{b-3}", ""),
    ]);
}

#[test]
fn tables_from_r_and_pandas() {
    check(&[
        (
            "\"\",\"who\",\"what\"\n\"1\",\"ann\",\"tea\"\n\"2\",\"bo\",\"tea\"\n\"3\",\"ann\",\"jam\"\n",
            PAIRS,
            "",
        ),
        ("\"who\" \"what\"\n\"1\" \"ann\" \"tea\"\n\"5\" \"bo\" \"tea\"\n\"6\" \"ann\" \"jam\"\n", PAIRS, ""),
        ("who\twhat\n1\tann\ttea\n2\tbo\ttea\n3\tann\tjam\n", PAIRS, ""),
        (",who,what\n7,ann,tea\n3,bo,tea\n9,ann,jam\n", PAIRS, ""),
        (",0,1\n0,ann,tea\n1,bo,tea\n2,ann,jam\n", PAIRS, ""),
        ("V1,V2\nann,tea\nbo,tea\nann,jam\n", PAIRS, ""),
        ("0,1\nann,tea\nbo,tea\nann,jam\n", PAIRS, "read as a header"),
        ("Unnamed: 0,user,thing\n0,ann,tea\n1,bo,tea\n2,ann,jam\n", PAIRS, "column 1"),
        (",0,1,2\n0,tea,jam,egg\n1,tea,,\n2,jam,egg,\n", LINES, ""),
        (",0,1,2\n0,1,2,3\n1,1,,\n2,,,\n", "1: 1|2|3; 2: 1; 3: ", ""),
        (
            "\"\",\"V1\",\"V2\",\"V3\"\n\"x\",\"a\",\"b\",\"NA\"\n\"y\",\"a\",NA,NA\n",
            "x: NA|a|b; y: a",
            "missing",
        ),
        (
            "\"user\" \"item\"\n\"1\" \"ann\" \"a \\\"b\\\"\"\n\"2\" \"bo\" \"5\\\"\"\n",
            "ann: a \"b\"; bo: 5\"",
            "",
        ),
        ("1,2.0,3.0\n2,,\n3,4.0,\n5,,\n", "1: 1|2.0|3.0; 2: 2; 3: 3|4.0; 4: 5", "“.0”"),
        ("id,items\n1,\"['a', 'b']\"\n2,\"['c', 'b']\"\n", "1: ['a', 'b']; 2: ['c', 'b']", "a list"),
    ]);
}

#[test]
fn one_set_a_line() {
    check(&[
        ("tea jam egg\ntea\njam egg egg\n", LINES, ""),
        ("tea,jam,egg\ntea,,\n,,\njam,,egg\n", LINES, ""),
        ("Item 1;Item 2;Item 3\ntea;jam;egg\ntea;;\njam;egg;\n", LINES, ""),
        ("{tea, jam, egg}\n{tea}\n{ jam,egg },\n", LINES, ""),
        ("['tea', 'jam', 'egg']\n[\"tea\"]\n['jam', 'egg']\n", LINES, ""),
        ("{a, b}\n{c, d}\n", "1: a|b; 2: c|d", ""),
        ("a b\n{}\nc d\n∅\n", "1: a|b; 2: ; 3: c|d; 4: ", ""),
        ("A = {1, 2}\nset B: {}\n", "A: 1|2; set B: ", ""),
        ("basket,item1,item2\nx,a,b\ny,a,\n", "x: a|b; y: a", ""),
        (
            "whole milk,rye bread,tea\nwhole milk\nsoft cheese\n",
            "1: rye bread|tea|whole milk; 2: whole milk; 3: soft cheese",
            "",
        ),
        (
            "\"Heroes\" live,5\" disk,\"a \"\"b\"\", c\"\nx\n",
            "1: \"Heroes\" live|5\" disk|a \"b\", c; 2: x",
            "",
        ),
        (
            "18446744073709551615 01 1 18446744073709551616\n1\n",
            "1: 1|01|18446744073709551615|18446744073709551616; 2: 1",
            "",
        ),
        ("<img src=x>,=1+1,__proto__\n=1+1\n", "1: <img src=x>|=1+1|__proto__; 2: =1+1", ""),
        ("a,b,c\n", "1: a|b|c", ""),
    ]);
}

#[test]
fn single_columns() {
    check(&[
        ("3\n1\n3\n", "1: 3; 2: 1; 3: 3", ""),
        ("tea\njam\ntea\n", "1: tea; 2: jam; 3: tea", ""),
        ("tea\njam\negg\n", "1: tea; 2: jam; 3: egg", "read as data"),
        ("Item\njam\negg\n", "1: jam; 2: egg", "read as a header"),
        ("code\n7\n8\n", "1: 7; 2: 8", "read as a header"),
        (
            "New York\nParis\nSan Jose\nNew York\n",
            "1: New|York; 2: Paris; 3: Jose|San; 4: New|York",
            "one name",
        ),
    ]);
}

#[test]
fn headers_and_titles() {
    check(&[
        ("wer,was\nann,tea\nbo,tea\nann,jam\n", PAIRS, "read as a header"),
        ("wer,was\n1,2\n1,3\n", "1: 2|3", ""),
        ("a1,a2,a3\nb1,b2,b3\n", "1: b1|b2|b3", "read as a header"),
        ("\"a\",\"b\"\n\"c\",\"d\",\"e\"\n", "1: a|b; 2: c|d|e", ""),
        ("u1,i1\nu2,i2\nu3,i3\n", "u1: i1; u2: i2; u3: i3", ""),
        ("item,set\ntea,ann\ntea,bo\njam,ann\n", PAIRS, "column 1"),
        ("user,item\nann,item\n", "ann: item; user: item", "read as data"),
        ("Sales in March,\n,\nuser,item\nann,tea\nbo,tea\nann,jam\n", PAIRS, "title"),
        ("Sales, March\nuser,item\nann,tea\nbo,tea\nann,jam\n", PAIRS, "title"),
        ("Sales, March\nby shop\nuser\titem\nann\ttea\nbo\ttea\nann\tjam\n", PAIRS, "title"),
        ("Umsatz\nwer;was\nann;tea\nbo;tea\nann;jam\n", PAIRS, "title"),
        ("Sales in March\nuser item\nann tea\nbo tea\nann jam\n", PAIRS, "title"),
        ("Sales by item\nuser,item\nann,tea\nbo,tea\nann,jam\n", PAIRS, "title"),
        ("Votes, by day\nfrom to\n1 2\n1 3\n2 3\n", "1: 2|3; 2: 3", "title"),
        ("Votes in March\n1,2\n1,3\n2,3\n", "1: 2|3; 2: 3", "title"),
        ("Sales in March\n\ntea,jam,egg\ntea\njam,egg\n", LINES, "title"),
        ("oat milk\ntea,jam\negg,ham\n", "1: oat milk; 2: jam|tea; 3: egg|ham", ""),
    ]);
}

#[test]
fn comments_and_items_that_begin_with_a_hash() {
    check(&[
        ("# a, \"b\n% c\n// d\nann,tea\n  # e\nbo,tea\n#\nann,jam\n", PAIRS, ""),
        ("#who,what\nann,tea\nbo,tea\nann,jam\n", PAIRS, "Line 1 begins with #"),
        ("#,user,item\n1,ann,tea\n2,bo,tea\n3,ann,jam\n", PAIRS, "column 1"),
        ("# tags\n#go #c #js\nx #c\ny\nz\n", "1: #c|#go|#js; 2: #c|x; 3: y; 4: z", ""),
        ("#f00,red\n#e00,red\n", "#e00: red; #f00: red", ""),
        ("1 2 # why\n3\n", "1: #|1|2|why; 2: 3", "starts a comment"),
    ]);
}

#[test]
fn ambiguous_files_name_their_doubt() {
    check(&[
        ("1,7,5\n1,8,3\n", "1: 1|5|7; 2: 1|3|8", "If this is a table"),
        ("1 2 3 4 5\n1 2 3 4 6\n", "1: 1|2|3|4|5; 2: 1|2|3|4|6", ""),
        ("user,product,rating\nann,tea,5\nbo,tea,1\nann,jam,2\n", PAIRS, "3 columns"),
        ("1 2\n1 3\n2 3\n7\n", "1: 1|2; 2: 1|3; 3: 2|3; 4: 7", "line 4"),
        ("1,5;a\n1,5;b\n", "1,5: a|b", "commas occur too"),
        ("a,\"b\nc\",d\nd\n", "1: a|b\nc|d; 2: d", "stray quote"),
        ("a,1.2E+11\na,7\n", "a: 1.2E+11|7", "rounded"),
    ]);
}

#[test]
fn rows_far_down_overturn_a_guess() {
    let pairs: String = (0..900).map(|row| format!("u{},i{row}\n", row / 3)).collect();
    assert!(guess(&format!("ann,tea\n{pairs}")).header);
    let reading = guess(&format!("ann,tea\n{pairs}ann,jam\n"));
    assert_eq!((reading.header, reading.sets.matrix.entries()), (false, 902));

    assert!(guess(&format!("user,item\n{pairs}user,item\n")).doubts[0].contains("stands again"));

    let reading = guess(&(pairs.clone() + &"a,b,c\n".repeat(300)));
    assert_eq!((reading.layout, reading.sets.matrix.len()), (Layout::Lines, 1200));
    assert_refused(&format!("{pairs}a,b,c\n"), &Options::default(), "line 901: expected 2 cells but found 3");
    assert_refused(&format!("{pairs}a\n"), &Options::default(), "line 901: expected 2 cells but found 1");
}

#[test]
fn options_override_every_guess() {
    let with = |text, options| {
        let reading = read(text, &options).unwrap();
        assert_eq!(reading.doubts, [""; 0], "{text:?}");
        show(&reading.sets)
    };
    let columns =
        |set, item| Options { set_column: Some(set), item_column: Some(item), ..Options::default() };
    let named = |name: &str| Column::Name(name.into());
    let table = "Sales\nWas,n,WÉR\ntea,1,ann\ntea,1,bo\njam,2,ann\n";
    assert_eq!(with(table, Options { skip: Some(1), ..columns(named("wér"), named("was")) }), PAIRS);
    assert_eq!(with("tea,,ann\ntea,1,bo\njam,2,ann\n", columns(Column::Index(2), Column::Index(0))), PAIRS);
    let lines = Options { layout: Some(Layout::Lines), header: Some(false), ..Options::default() };
    assert_eq!(with("a b\nc d\n", lines.clone()), "1: a|b; 2: c|d");
    assert_eq!(with("a b\nc\n", Options { delimiter: Some(','), ..lines.clone() }), "1: a b; 2: c");
    assert_eq!(with("#a\nb\n", Options { comments: Some(false), ..lines.clone() }), "1: #a; 2: b");
    assert_eq!(with("x a b\ny\n", Options { set_column: Some(Column::Index(0)), ..lines }), "x: a|b; y: ");

    assert_refused(table, &columns(named("was"), named("who")), "no column “who”: line 2 has “Was”");
    assert_refused(table, &columns(Column::Index(0), Column::Index(3)), "no column 3");
    assert_refused(table, &columns(Column::Index(0), Column::Index(0)), "must differ");
    assert_refused(table, &Options { delimiter: Some('é'), ..Options::default() }, "ASCII");
    let pairs = Options { layout: Some(Layout::Pairs), ..Options::default() };
    assert_refused("a,b\nc\n", &pairs, "line 2");
    assert_refused("a,b\na,d,e\n", &pairs, "line 2");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, cause) in [
        ("", "no sets"),
        ("# only this\n\n", "no sets"),
        ("user,item\n", "no sets"),
        ("a,\"b\r\nc\"\r\n\r\na,\"d\r\n", "line 4: a quote"),
        ("user,item\nann,tea\nbo,jam,red\nbo,tea\n", "line 3: expected 2 cells but found 3"),
        (",tea,jam,egg\n0,True,False,True\n1,False,False,True\n", "line 1: below this header is a grid"),
        ("PK\x03\x04abc", "spreadsheet"),
        ("a\0b", "binary"),
        ("{\\rtf1 a b}", "rich text"),
        ("<!DOCTYPE html>", "web page"),
        ("[\n [1, 2],\n [3]\n]", "JSON"),
        ("{\"a\": [1]}", "JSON"),
    ] {
        assert_refused(text, &Options::default(), cause);
    }
    assert!(check_file(b"\x1f\x8b\x08", 9).unwrap_err().to_string().contains("unpack"));
}

#[test]
fn limits_hold_at_their_edge() {
    assert!(check_file(b"", 256 << 20).is_ok());
    assert!(check_file(b"", (256 << 20) + 1).unwrap_err().to_string().contains("256 MiB"));
    let most = "a,\n".repeat(2_000_000);
    assert_eq!(guess(&most).sets.matrix.len(), 2_000_000);
    let error = read(&(most + "a\n"), &Options::default()).unwrap_err().to_string();
    assert!(error.starts_with("line 2000001: 2000001 sets are more than the limit"), "{error}");
}

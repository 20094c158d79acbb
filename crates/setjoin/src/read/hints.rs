//! Notices when two sides probably mean the same items but spell them differently.

use super::Names;
use super::error::cite;
use super::names::Numbering;
use alloc::{format, string::String, vec::Vec};

pub(super) const ALICE: u8 = 1;
pub(super) const BOB: u8 = 2;

/// `users` holds, for each item, the sides that have it in a set.
pub(super) fn hints(items: &Names, users: &[u8]) -> Vec<String> {
    let only = |side: u8| (0..items.len()).filter(move |&item| users[item as usize] == side);
    let mut hints = Vec::new();
    let (Some(hers), Some(his)) = (only(ALICE).next(), only(BOB).next()) else { return hints };
    if !users.contains(&(ALICE | BOB)) {
        hints.push(format!(
            "The two sides share no item: Alice has items like {}, and Bob like {}. Check that both were read the same way.",
            cite(items.get(hers)),
            cite(items.get(his))
        ));
    }
    let spellings: [(Fold, _); 2] = [(fold_case, "letter case"), (fold_zeros, "zeros")];
    let mut folded = String::new();
    for (fold, difference) in spellings {
        // Of two spellings that fold alike, at least one changes, so only such names need to be kept.
        let (mut changed, mut owners) = (Numbering::default(), Vec::new());
        let unshared = || only(ALICE).chain(only(BOB));
        for item in unshared() {
            if fold(items.get(item), &mut folded) && changed.number(&folded) as usize == owners.len() {
                owners.push(item);
            }
        }
        let twins = unshared().take_while(|_| !owners.is_empty()).find_map(|item| {
            fold(items.get(item), &mut folded);
            let twin = owners[changed.find(&folded)? as usize];
            (users[twin as usize] != users[item as usize]).then_some([item, twin])
        });
        if let Some([one, other]) = twins {
            let [hers, his] = if users[one as usize] == ALICE { [one, other] } else { [other, one] };
            hints.push(format!(
                "Alice's {} and Bob's {} differ only in {difference}, and count as different items.",
                cite(items.get(hers)),
                cite(items.get(his))
            ));
        }
    }
    hints
}

/// Writes a name's plainest spelling, and says whether that differs from the name.
type Fold = fn(&str, &mut String) -> bool;

fn fold_case(name: &str, folded: &mut String) -> bool {
    folded.clear();
    folded.extend(name.chars().map(lower));
    folded != name
}

/// Spreadsheets drop the zeros of `007`, and pandas writes `7.0` in a column with gaps.
fn fold_zeros(name: &str, folded: &mut String) -> bool {
    let whole = name.strip_suffix(".0").unwrap_or(name);
    let is_number = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    let zeros = whole.bytes().take_while(|&byte| byte == b'0').count();
    folded.clear();
    folded.push_str(if is_number { &whole[zeros.min(whole.len() - 1)..] } else { name });
    folded != name
}

/// Lower case for the main Latin, Greek and Cyrillic letters, without Unicode's tables.
pub(super) fn lower(letter: char) -> char {
    let code = u32::from(letter);
    let lower = match letter {
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' | 'Α'..='Ω' | 'А'..='Я' => code + 32,
        'Ѐ'..='Џ' => code + 80,
        'Ā'..='ķ' | 'Ŋ'..='ŷ' => code | 1,
        'Ĺ'..='ň' | 'Ź'..='ž' => code + (code & 1),
        _ => code,
    };
    char::from_u32(lower).unwrap_or(letter)
}

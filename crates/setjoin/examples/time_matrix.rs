//! Prints the best time, in milliseconds, for the product of two files or the closure of one. A file holds
//! 32-bit words: rows, cols, indptr, indices. As in the npm API, copying and checking the input is timed too.

mod timing;

use setjoin::{Sets, matrix};
use timing::{Fallible, best};

fn to_sets(words: &[u32]) -> Fallible<Sets> {
    let (indptr, indices) = words[2..].split_at(words[0] as usize + 1);
    Ok(Sets::from_csr(words[0], words[1], indptr.to_vec(), indices.to_vec())?)
}

fn main() -> Fallible<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let mut files: Vec<Vec<u32>> = Vec::new();
    for path in &paths {
        files.push(
            std::fs::read(path)?.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect(),
        );
    }
    let time = best(|| -> Fallible<_> {
        let p = to_sets(files.first().ok_or("give one file or two")?)?;
        let result = match files.get(1) {
            None => matrix::closure(&p),
            Some(_) if paths[0] == paths[1] => matrix::multiply(&p, &p),
            Some(q) => matrix::multiply(&p, &to_sets(q)?),
        };
        Ok(result?.count())
    })?;
    println!("{time}");
    Ok(())
}

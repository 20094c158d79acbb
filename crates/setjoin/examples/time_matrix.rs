//! Prints the best time, in milliseconds, for the product of two files or the closure of one. A file holds
//! 32-bit words: rows, cols, indptr, indices. As in the npm API, copying and checking the input is timed too.

use setjoin::{Sets, matrix};
use std::error::Error;
use std::time::{Duration, Instant};

fn to_sets(words: &[u32]) -> Result<Sets, Box<dyn Error>> {
    let (indptr, indices) = words[2..].split_at(words[0] as usize + 1);
    Ok(Sets::from_csr(words[0], words[1], indptr.to_vec(), indices.to_vec())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let mut files: Vec<Vec<u32>> = Vec::new();
    for path in &paths {
        files.push(
            std::fs::read(path)?.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect(),
        );
    }
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(300) {
        let start = Instant::now();
        let p = to_sets(files.first().ok_or("give one file or two")?)?;
        let result = match files.get(1) {
            None => matrix::closure(&p),
            Some(_) if paths[0] == paths[1] => matrix::multiply(&p, &p),
            Some(q) => matrix::multiply(&p, &to_sets(q)?),
        };
        std::hint::black_box(result?.count());
        best = best.min(start.elapsed());
    }
    println!("{}", best.as_secs_f64() * 1000.0);
    Ok(())
}

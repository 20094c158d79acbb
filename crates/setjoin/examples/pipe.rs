//! Alice and Bob as two processes, joined by a pipe. Any transport that carries bytes in order will do.
//!
//!     cargo run --example pipe

use setjoin::protocol::{Options, Outcome, Role, party};
use setjoin::workload::Workload;
use std::error::Error;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().nth(1).as_deref() == Some("bob") {
        return play(Role::Bob, io::stdin(), io::stdout()).map(drop);
    }
    let mut bob = Command::new(std::env::current_exe()?)
        .arg("bob")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let outcome = play(Role::Alice, bob.stdout.take().ok_or("no pipe")?, bob.stdin.take().ok_or("no pipe")?)?;
    bob.wait()?;
    println!("{} pairs intersect, found by {}", outcome.count, outcome.report.protocol);
    Ok(())
}

/// Each frame is the round, the length, then the bytes.
fn play(role: Role, mut input: impl Read, mut output: impl Write) -> Result<Outcome, Box<dyn Error>> {
    let [alice, bob] = Workload::default().generate()?;
    let mut me = party(role, if role == Role::Alice { alice } else { bob }, &Options::default(), 7)?;
    loop {
        for message in me.step() {
            eprintln!("{role:?} sends {}: {} bits", message.label, message.bits);
            output.write_all(&message.round.to_le_bytes())?;
            output.write_all(&u32::try_from(message.bytes.len())?.to_le_bytes())?;
            output.write_all(&message.bytes)?;
        }
        output.flush()?;
        if let Some(outcome) = me.output() {
            return Ok(outcome?);
        }
        let round = read_u32(&mut input)?;
        let mut bytes = vec![0; read_u32(&mut input)? as usize];
        input.read_exact(&mut bytes)?;
        me.deliver(role.other() as u8, round, bytes);
    }
}

fn read_u32(input: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

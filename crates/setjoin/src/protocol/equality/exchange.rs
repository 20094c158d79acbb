//! Each question, with the asker's side beside the listener's.

use super::classes::{Keyed, Matches, key, place, read_labels, write_labels};
use super::digest::{self, LONGEST, TOSSES};
use super::plan::{Belief, Question};
use super::{Search, notes};
use crate::limits::MAX_SETS;
use crate::protocol::Seat;
use crate::wire::{Note, Reader, WireError, Writer};
use alloc::{vec, vec::Vec};
use libm::{exp, log};

const KINDS: u64 = 7;
const PROBE: u64 = 0;
const HASHES: u64 = 1;
const FINGERPRINTS: u64 = 2;
const PARITIES: u64 = 3;
const CHECKSUMS: u64 = 4;
const LAST: u64 = 5;
const PASS: u64 = 6;

impl Search {
    /// Asks one question and, unless it is the last, acts on the answer.
    pub(super) async fn ask(&mut self, seat: &Seat, question: Question) -> Result<(), WireError> {
        let mut message = seat.writer();
        message.field("undecided sets").number(self.open.len() as u64);
        let mut of_kind = |kind| message.field("kind of question").below(kind, KINDS);
        let fingerprint_bits = self.sure_bits(self.open.len() as u64 * u64::from(self.most_theirs));
        match question {
            Question::Probe => {
                of_kind(PROBE);
                self.write_probe(&mut message);
                seat.send(&notes::PROBE, message);
                if seat.recv().await.bit()? {
                    self.matched.append(&mut self.open);
                }
            }
            Question::Hashes { .. } | Question::Fingerprints => {
                let (kind, bits, note) = match question {
                    Question::Hashes { bits } => (HASHES, bits, &notes::HASHES),
                    _ => (FINGERPRINTS, fingerprint_bits, &notes::FINGERPRINTS),
                };
                of_kind(kind);
                let sent = self.write_hashes(&mut message, bits, kind == FINGERPRINTS);
                seat.send(note, message);
                let hits = seat.recv().await.subset(sent.len() as u32)?;
                self.keep(hits.iter().map(|&hit| sent[hit as usize]).collect(), kind == FINGERPRINTS);
            }
            Question::Parities { groups } | Question::Checksums { groups } => {
                let sure = matches!(question, Question::Checksums { .. });
                of_kind(if sure { CHECKSUMS } else { PARITIES });
                self.write_groups(&mut message, groups, sure);
                seat.send(if sure { &notes::CHECKSUMS } else { &notes::PARITIES }, message);
                self.narrow(groups, &seat.recv().await.subset(groups)?, sure);
            }
            Question::Last => {
                of_kind(LAST);
                let sent = self.write_hashes(&mut message, fingerprint_bits, true);
                let classes = self.matched_then(&sent);
                write_labels(&mut message, &self.members.select(&classes), seat.options.output);
                seat.send(if sent.is_empty() { &notes::COPIES } else { &notes::FINGERPRINTS }, message);
            }
            Question::Pass => {
                of_kind(PASS);
                message.field("estimated differences").number(self.belief.differences as u64);
                seat.send(&notes::PASS, message);
            }
        }
        Ok(())
    }

    /// Answers one question. The last one needs no answer, and gives the results instead.
    pub(super) async fn answer(&mut self, seat: &Seat) -> Result<Option<Matches>, WireError> {
        let mut message = seat.recv().await;
        self.most_theirs = message.number_up_to(MAX_SETS)?;
        if self.most_theirs == 0 {
            self.open.clear();
        }
        let kind = message.below(KINDS)?;
        self.just_hashed = kind == HASHES;
        let mut answer = seat.writer();
        let note: &Note = match kind {
            PROBE => {
                answer.field("same").bit(self.read_probe(&mut message)?);
                &notes::SAME_OR_NOT
            }
            HASHES | FINGERPRINTS => {
                let (hits, survivors) = self.read_hashes(&mut message, kind == FINGERPRINTS)?;
                answer.field("hits").subset(&hits, self.most_theirs);
                self.keep(survivors, kind == FINGERPRINTS);
                &notes::HITS
            }
            PARITIES | CHECKSUMS => {
                let (groups, differing) = self.read_groups(&mut message, kind == CHECKSUMS)?;
                answer.field("groups").subset(&differing, groups);
                self.narrow(groups, &differing, kind == CHECKSUMS);
                &notes::DIFFERING
            }
            LAST => return self.read_last(seat, &mut message).map(Some),
            _ => {
                self.belief.differences = message.number_up_to(u32::MAX)?.into();
                self.belief.theirs = self.most_theirs.into();
                return Ok(None);
            }
        };
        seat.send(note, answer);
        Ok(None)
    }

    /// The length at which `tests` comparisons in every round are all right but for a chance of 2⁻⁴⁰.
    /// One part in 32 of that chance is kept for the keys and the polynomials.
    fn sure_bits(&self, tests: u64) -> u32 {
        let tests = tests * u64::from(self.questions);
        40 + (u64::BITS - (tests + tests.div_ceil(31)).leading_zeros())
    }

    fn write_probe(&mut self, message: &mut Writer) {
        self.reopen();
        let (size, bits) = (self.open.len() as u32, self.sure_bits(1));
        message.field("distinct sets").number(size.into());
        digest::write_wide(message.field("checksum"), self.digests().checksums(&self.open, 1, bits)[0], bits);
        let width = digest::win_bits(size);
        message.field("coin tosses won");
        for wins in self.digests().wins(&self.open) {
            message.bits(u64::from(wins) % (1 << width), width);
        }
    }

    fn read_probe(&mut self, message: &mut Reader) -> Result<bool, WireError> {
        self.reopen();
        let (size, bits) = (message.number_up_to(MAX_SETS)?, self.sure_bits(1));
        if digest::read_wide(message, bits)? == self.digests().checksums(&self.open, 1, bits)[0] {
            self.matched.append(&mut self.open);
            return Ok(true);
        }
        let mut theirs = [0; TOSSES];
        for wins in &mut theirs {
            *wins = message.bits(digest::win_bits(size))? as u32;
        }
        let mine = self.digests().wins(&self.open);
        let differences = digest::estimate_differences(&mine, self.open.len() as u32, &theirs, size);
        (self.most_theirs, self.belief) = (size, Belief { theirs: size.into(), differences, slipped: None });
        Ok(false)
    }

    /// Returns the open classes in the order in which their hashes were written.
    fn write_hashes(&self, message: &mut Writer, bits: u32, sure: bool) -> Vec<Keyed> {
        let hashes = self.digests().hashes(&self.open, bits, sure);
        message.field("hash length").below(bits.into(), u64::from(LONGEST) + 1);
        digest::write_sorted(message.field("sorted hashes"), &hashes, bits);
        hashes.iter().map(|&hash| self.open[place(hash) as usize]).collect()
    }

    /// Returns which of the hashes read occur here too, and the open classes that have them.
    fn read_hashes(&mut self, message: &mut Reader, sure: bool) -> Result<(Vec<u32>, Vec<Keyed>), WireError> {
        let bits = message.below(u64::from(LONGEST) + 1)? as u32;
        let theirs = digest::read_sorted(message, self.most_theirs, bits)?;
        let mine = self.digests().hashes(&self.open, bits, sure);
        let (mut hits, mut survivors, mut next) = (Vec::new(), Vec::new(), 0);
        for equal in mine.chunk_by(|&a, &b| key(a) == key(b)) {
            let hits_before = hits.len();
            while theirs.get(next).is_some_and(|&hash| hash <= key(equal[0])) {
                hits.extend((theirs[next] == key(equal[0])).then_some(next as u32));
                next += 1;
            }
            if hits.len() > hits_before {
                survivors.extend(equal.iter().map(|&hash| self.open[place(hash) as usize]));
            }
        }
        // For each stray that was caught, this many are expected to have hit a hash by luck.
        let luck = |hashes: usize| exp((hashes as f64 / (1u64 << bits.min(63)) as f64).min(8.0)) - 1.0;
        let my_strays = (mine.len() - survivors.len()) as f64 * luck(theirs.len());
        let their_strays = (theirs.len() - hits.len()) as f64 * luck(mine.len());
        self.belief.theirs = hits.len() as f64;
        self.belief.differences = (my_strays + their_strays).max(hits.len().abs_diff(survivors.len()) as f64);
        Ok((hits, survivors))
    }

    fn write_groups(&self, message: &mut Writer, groups: u32, sure: bool) {
        message.field("number of groups").number(groups.into());
        if sure {
            let bits = self.sure_bits(groups.into());
            message.field("checksums");
            for checksum in self.digests().checksums(&self.open, groups, bits) {
                digest::write_wide(message, checksum, bits);
            }
        } else {
            message.field("parities");
            self.digests().parities(&self.open, groups).into_iter().for_each(|odd| message.bit(odd));
        }
    }

    /// Returns how many groups there are, and those that differ.
    fn read_groups(&mut self, message: &mut Reader, sure: bool) -> Result<(u32, Vec<u32>), WireError> {
        let groups = message.number_up_to(u32::MAX)?;
        let bits = if sure { self.sure_bits(groups.into()) } else { 1 };
        if groups == 0 || u64::from(groups) * u64::from(bits) > message.remaining() {
            return Err(WireError::Malformed);
        }
        let checksums = if sure { self.digests().checksums(&self.open, groups, bits) } else { Vec::new() };
        let parities = if sure { Vec::new() } else { self.digests().parities(&self.open, groups) };
        let mut differing = Vec::new();
        for group in 0..groups {
            let mine = if sure { checksums[group as usize] } else { parities[group as usize].into() };
            differing.extend((digest::read_wide(message, bits)? != mine).then_some(group));
        }
        Ok((groups, differing))
    }

    fn read_last(&mut self, seat: &Seat, message: &mut Reader) -> Result<Matches, WireError> {
        let (hits, survivors) = self.read_hashes(message, true)?;
        let earlier = self.matched.len() as u32;
        let labels = read_labels(message, (earlier + self.most_theirs) as usize, seat.options.output)?;
        let theirs: Vec<u32> = (0..earlier).chain(hits.iter().map(|hit| earlier + hit)).collect();
        let mine = self.matched_then(&survivors);
        if mine.len() != theirs.len() {
            return Err(WireError::Malformed);
        }
        Ok(Matches::new(seat.role, self.members.select(&mine), labels.select(&theirs)))
    }

    /// The numbers of the matched classes, in an order that both parties share, and then of `others`.
    fn matched_then(&mut self, others: &[Keyed]) -> Vec<u32> {
        self.matched.sort_unstable();
        self.matched.iter().chain(others).copied().map(place).collect()
    }

    fn reopen(&mut self) {
        self.open.append(&mut self.aside);
        self.belief.slipped = None;
    }

    /// Drops every open class but the survivors.
    fn keep(&mut self, survivors: Vec<Keyed>, sure: bool) {
        self.open = survivors;
        if sure {
            self.matched.append(&mut self.open);
        }
    }

    /// Leaves only the differing groups open. The rest are matched if the test was sure, or else set aside.
    fn narrow(&mut self, groups: u32, differing: &[u32], sure: bool) {
        let mut differs = vec![false; groups as usize];
        differing.iter().for_each(|&group| differs[group as usize] = true);
        let their_surplus = f64::from(self.most_theirs) - self.open.len() as f64;
        let digests = self.digests();
        let agreed = if sure { &mut self.matched } else { &mut self.aside };
        agreed.extend(self.open.extract_if(.., |class| !differs[digests.group(*class, groups)]));

        // Differences fall into groups as Poisson counts; parity sees only the odd ones.
        let (groups, seen) = (f64::from(groups), differing.len() as f64);
        let blind = if sure { 1.0 } else { 2.0 };
        let all = (-log((1.0 - blind * seen / groups).max(0.05)) * groups / blind).max(seen);
        self.belief.differences = if sure { all } else { seen };
        self.belief.theirs = (self.open.len() as f64 + their_surplus).max(0.0);
        if !sure {
            self.belief.slipped = Some(self.belief.slipped.unwrap_or(0.0) + all - seen);
        }
    }
}

//! What the transcript says about each message of the equality protocols.

use crate::wire::Note;

pub const PROBE: Note = Note {
    label: "probe",
    why: "{from} sends one checksum of all the undecided sets, and how many of them win each of a few coin tosses.",
    learns: "{to} knows whether the two sides hold the same sets, and otherwise about how many differ.",
};

pub const SAME_OR_NOT: Note = Note {
    label: "same or not",
    why: "{from} says whether the two checksums agree.",
    learns: "{to} knows whether every undecided set has a partner, or the search goes on.",
};

pub const HASHES: Note = Note {
    label: "short hashes",
    why: "Equal sets have equal hashes, so a few bits a set rule out most of the sets that have no partner.",
    learns: "{to} drops every set whose hash is missing. A few strays survive by luck.",
};

pub const HITS: Note = Note {
    label: "hits",
    why: "{from} says which of those hashes occur on both sides.",
    learns: "{to} drops the sets behind all the others.",
};

pub const PARITIES: Note = Note {
    label: "group parities",
    why: "Most sets now have a partner, so {from} deals them into groups by hash and sends one bit a group: odd or even.",
    learns: "{to} sees which groups hide a set with no partner, and sets the others aside until the next probe.",
};

pub const CHECKSUMS: Note = Note {
    label: "group checksums",
    why: "One long checksum vouches for a whole group of sets, so its cost is shared among them.",
    learns: "{to} knows that every set in a group whose checksum agrees has a partner.",
};

pub const DIFFERING: Note = Note {
    label: "groups that differ",
    why: "{from} names the groups on which the two sides disagree.",
    learns: "{to} searches on in those groups only.",
};

pub const FINGERPRINTS: Note = Note {
    label: "fingerprints",
    why: "{from} sends a hash of each undecided set, so long that unequal sets will not share one.",
    learns: "{to} knows which of those sets have a partner.",
};

pub const COPIES: Note = Note {
    label: "matched sets",
    why: "Both know which distinct sets match, so {from} says how often each occurs and, if pairs are wanted, where.",
    learns: "{to} knows every result.",
};

pub const PASS: Note = Note {
    label: "your turn",
    why: "The next message is cheaper if {to} sends it.",
    learns: "{to} knows how many sets {from} still has undecided, and about how many differ.",
};

//! What each message is for.

use crate::wire::Note;

pub(super) const SIZES: Note = Note {
    label: "numbers of sets",
    why: "Sketches add up only if every set has a number of its own, so {from} says how many it holds.",
    learns: "{to} can number all the sets, share after share.",
};

pub(super) const ROLL: Note = Note {
    label: "seed and numbering",
    why: "Everyone must hash the same numbers with the same functions.",
    learns: "{to} knows the seed, and where its own sets stand in A and in B.",
};

pub(super) const L0_TERM: Note = Note {
    label: "ℓ0 sketches",
    why: "For each item, {from} sketches which of its own A sets hold it.",
    learns: "{to} adds the terms, and has the sketches that one holder of all of A would have made.",
};

pub(super) const L0_SUM: Note = Note {
    label: "summed ℓ0 sketches",
    why: "{from} passes the sum on, since B sets are everywhere.",
    learns: "{to} can tell roughly how many A sets meet each of its B sets.",
};

pub(super) const ESTIMATE: Note = Note {
    label: "estimate",
    why: "{from} reports about how many pairs its B sets are in, and the largest of those sets.",
    learns: "{to} knows roughly how large the whole join is.",
};

pub(super) const PLAN: Note = Note {
    label: "summed estimate",
    why: "The join's size decides how wide the Count-Sketches are, and which sets are heavy.",
    learns: "{to} draws the same line between light and heavy as everyone else.",
};

pub(super) const COUNT_SKETCH_TERM: Note = Note {
    label: "Count-Sketches",
    why: "{from} sketches its A sets again, now finely enough to name a few of them.",
    learns: "{to} adds the terms, and has the Count-Sketches and fingerprints of all of A.",
};

pub(super) const COUNT_SKETCH_SUM: Note = Note {
    label: "summed Count-Sketches",
    why: "{from} passes the sum on, so that light B sets never have to travel.",
    learns: "{to} recovers and checks every pair that its light B sets are in.",
};

pub(super) const HEAVY_SETS: Note = Note {
    label: "heavy sets",
    why: "{from} sends the B sets that meet too many others to be recovered, if it has any.",
    learns: "{to} joins them with its own A sets.",
};

pub(super) const COUNT: Note = Note {
    label: "count",
    why: "{from} says how many pairs it found. No pair was found twice.",
    learns: "{to} adds the counts up.",
};

pub(super) const TOTAL: Note = Note {
    label: "total",
    why: "{from} announces the answer.",
    learns: "{to} knows the size of the whole join.",
};

pub(super) const ALL_SETS: Note = Note {
    label: "all sets",
    why: "{from} sends both of its shares, so that {to} can join everything alone.",
    learns: "{to} holds both lists, and so knows every pair.",
};

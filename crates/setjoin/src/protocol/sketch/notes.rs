//! What each message of `sketch` is for.

use crate::wire::Note;

pub(super) const PRICE: Note = Note {
    label: "price",
    why: "{from} says what shipping every set would cost, in case the sketches turn out dearer.",
    learns: "{to} knows the price to beat.",
};

pub(super) const GIVE_UP: Note = Note {
    label: "give up",
    why: "{from} has priced the next step, and shipping every set is the better buy.",
    learns: "{to} knows that the run falls back to shipping.",
};

pub(super) const L0_SKETCHES: Note = Note {
    label: "ℓ0 sketches",
    why: "For each item, {from} sends a small table that roughly counts the sets holding it.",
    learns: "By adding the tables of a set's items, {to} can tell within a factor of 2 how many sets it meets.",
};

pub(super) const PLAN: Note = Note {
    label: "estimate",
    why: "{from} reports about how many pairs meet. That sets the line between heavy and light columns.",
    learns: "{to} knows how large a Count-Sketch the light columns need, if they need one.",
};

pub(super) const COUNT_SKETCHES: Note = Note {
    label: "Count-Sketches",
    why: "For each item, {from} sends a sketch of which sets hold it, sized for a light column.",
    learns: "By adding the sketches of a light set's items, {to} can recover exactly which sets it meets.",
};

pub(super) const HEAVY_SETS: Note = Note {
    label: "heavy sets",
    why: "These sets of {from}'s meet many others, so there are few of them and they are cheapest sent whole.",
    learns: "{to} can work out their columns of the result directly.",
};

pub(super) const RESENT_SETS: Note = Note {
    label: "resent sets",
    why: "{from} sends any light set whose recovered column did not match its fingerprint.",
    learns: "{to} can work out those columns too, so a failed sketch costs bits but never a wrong answer.",
};

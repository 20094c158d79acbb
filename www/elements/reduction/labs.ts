/** Each reduction's claim, its argument in three sentences, and how its counts are read. */
import { count, rounded } from "../../charts/format.ts";
import type { SecretReading, Theorem } from "../../generated/core.js";

export interface Lesson {
  name: string;
  claim: string;
  argument: string;
  /** What to look at in the instance. */
  caption: string;
  /** The arithmetic from the counts to the answer. */
  read(counts: number[], reading: SecretReading): string;
  note: string;
  oneWay?: true;
  /** The secret's rows and width, and the cap, unless attributes say otherwise. */
  sizes: [m: number, width: number, cap: number];
}

const TAGS =
  "Pairs off the diagonal of the join meet whatever the secret is: in their tags or, without tags, by luck.";

const lessTheRest = ([k = 0]: number[], { baseline, value }: SecretReading): string =>
  `${count(k)} pairs join, and ${count(baseline)} of them always do. Rows that meet: ${count(k)} − ${count(baseline)} = ${count(value)}.`;

const roughly = ({ tolerance }: SecretReading): string =>
  `Any estimate within ${rounded(Math.floor(tolerance * 1000) / 10)}% would read the same.`;

export const LESSONS: Record<Theorem, Lesson> = {
  2: {
    name: "Theorem 2",
    claim: "If only Alice speaks, counting intersecting pairs takes Ω(mn) bits",
    argument:
      "Alice writes her bits into her sets, and gives each set one more item as its name. Bob counts the sets that hold his item, then adds a name and counts again: the count rises only if that set lacked the item. Her one message must serve any such query, so it holds every bit.",
    caption: "Compare the two columns of the join: they can differ only in the named set.",
    read: ([alone = 0, named = 0]) =>
      `B meets ${alone} of Alice’s sets and B′ meets ${named}. The name ${named > alone ? "added a set, which therefore lacks" : "added nothing, so its set already has"} the item.`,
    note: "Remark 1: the names need m ≤ n. With far more sets than items, Alice could instead send the answer to each of the 2ⁿ possible queries, and the bound fails.",
    oneWay: true,
    sizes: [8, 20, 60],
  },
  4: {
    name: "Theorem 4",
    claim: "Even in conversation, counting intersecting pairs takes Ω(√(skn) + n) bits",
    argument:
      "Each row of the two strings becomes a pair of sets, dealt to one of n/s groups of s items. Pairs in different groups never meet and other pairs in a group always do, so the count reveals whether any row meets. With t rows the join has only k ≈ t²s/n pairs, yet it settles a question about ts = √(skn) bits.",
    caption:
      "Groups keep the join small: it is empty outside their blocks. Only its diagonal depends on the secret.",
    read: lessTheRest,
    note: "For the + n term, give every row a group of its own. That needs ms ≥ n; below it Alice can simply send everything.",
    sizes: [8, 11, 44],
  },
  6: {
    name: "Theorem 6",
    claim: "If only Alice speaks, estimating within 1 ± ε takes Ω(n/ε²) bits",
    argument:
      "Each row of Alice’s bits becomes one item, and in every set the row votes on it: a 1 votes with a public coin, a 0 against. Each bit therefore pulls its row’s item slightly towards its own coin or away from it, and two counts measure the pull. Among 1/ε² voters the pull is about ε, so each of n items carries 1/ε² bits that an estimate gives away.",
    caption:
      "Bob picks out two items: his bit’s coin and his row’s vote. The sets that have the coin are drawn first, so the vote leans to the top for a 1, and to the bottom for a 0.",
    read: ([vote = 0, union = 0], reading) =>
      `The vote is in ${vote} sets, the coin in ${reading.baseline}, and one or other in ${union}. They differ in 2 × ${union} − ${vote} − ${reading.baseline} = ${reading.value} sets: ${reading.answer ? "fewer" : "more"} than half. ${roughly(reading)}`,
    note: "A bit is read rightly about 99 times in 100. That takes nine sets for each voter; with the paper’s one, it is nearer 70.",
    oneWay: true,
    sizes: [10, 13, 300],
  },
  7: {
    name: "Theorem 7",
    claim: "Even in conversation, estimating within 1 ± ε takes Ω(n/ε^⅔) bits",
    argument:
      "Each row of the two strings meets or not on the toss of a coin, and telling how many do, to within √m/2, is known to take Ω(mn) bits. All other pairs meet, so that number is the count less m(m − 1). An error of ε in a count near m² is below √m/2 while m is about 1/ε^⅔.",
    caption: TAGS,
    read: (counts, reading) => `${lessTheRest(counts, reading)} ${roughly(reading)}`,
    note: "The best protocol known takes about n/ε² bits. The paper leaves the gap open.",
    sizes: [7, 12, 40],
  },
  10: {
    name: "Theorem 10 and Corollary 3",
    claim: "Counting disjoint pairs takes Ω(mn) bits, and so do subsets and supersets",
    argument:
      "Cut the two strings into rows, and let each row be a set. Sets from different rows always meet, so the join has m pairs if the strings share no 1, and fewer if they do. The count therefore settles a question about mn bits, and no protocol does much better than sending everything.",
    caption: `${TAGS} For A ⊆ B or A ⊇ B, one side takes complements and the join stays the same.`,
    read: ([k = 0], { baseline, value }) =>
      `${k} of the ${baseline} diagonal pairs join. Rows that meet: ${baseline} − ${k} = ${value}.`,
    note: "The paper claims this for any approximation too, but its proof does not show it: the count is m or m − 1, which a rough estimate cannot tell apart.",
    sizes: [6, 16, 48],
  },
  11: {
    name: "Theorem 11",
    claim: "If only Alice speaks, any estimate of the at-least-T join takes Ω(mn) bits",
    argument:
      "Alice writes her bits into her sets, and gives each a different tag of T − 1 items. Bob’s set is one tag and one more item, so only that tag’s owner can reach T, and only if it has the item. The count is the bit itself, and no estimate within a factor confuses 0 with 1.",
    caption: "Every other set shares at most T − 2 items of Bob’s tag, so it falls short.",
    read: ([k = 0]) => `The count is ${k}.`,
    note: "There are C(2T, T − 1) tags, so T must grow like log m.",
    oneWay: true,
    sizes: [8, 20, 60],
  },
  12: {
    name: "Theorem 12",
    claim: "Even in conversation, any estimate of the at-least-T join takes Ω(m√(nT)) bits",
    argument:
      "Each row of √(nT/8) bits is scattered over the n items by public coins, so different rows hardly overlap. The two sets of a row share a tag of T − 1 items, and reach T just when the row meets. The count is 0 or it is not, so any estimate settles a question about m√(nT/8) bits.",
    caption: "Only the items in use are drawn. No pair off the diagonal can reach T.",
    read: ([k = 0]) => `The count is ${k}: the number of rows that meet.`,
    note: "The coins are tossed again until no two rows overlap in T items, which is possible once T ≥ κ log m.",
    sizes: [5, 7, 18],
  },
  padding: {
    name: "Appendix A",
    claim: "Counting the at-least-T join exactly takes Ω(mn) bits",
    argument:
      "Take Theorem 10’s sets, and add the same T − 1 items to all of them. Two sets now share T items just when they met before. The count gives the secret away as it did there, whatever T is.",
    caption: TAGS,
    read: lessTheRest,
    note: "The padding uses up T − 1 items, so the bound needs n − T to be a fair share of n.",
    sizes: [6, 16, 48],
  },
};

/** The playground's examples. The real ones are converted from npm packages at each build. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Cell, csvLine } from "../www/engine/csv.ts";

interface Example {
  name: string;
  title: string;
  /** What the two sides are, and whose data it is. */
  note: string;
  predicate: string;
  /** Each side as a header and then set–item pairs. */
  sides(): [Cell[][], Cell[][]];
}

interface Country {
  name: { common: string };
  region: string;
  languages: Record<string, string>;
}

interface Caniuse {
  features: Record<string, unknown>;
  feature(packed: unknown): { stats: Record<string, Record<string, string>> };
  agents: Record<string, { browser: string; release_date: Record<string, number | null> }>;
}

const require = createRequire(import.meta.url);

const EXAMPLES: Example[] = [
  {
    name: "applicants",
    title: "Applicants and jobs",
    note: "Invented. Alice knows each applicant’s skills, and Bob the skills that each job needs. An applicant fits a job when A\u00a0⊇\u00a0B.",
    predicate: "superset",
    sides: () => [
      pairs("applicant", "skill", {
        "applicant 1": ["Python", "SQL", "statistics"],
        "applicant 2": ["design", "writing"],
        "applicant 3": ["Python", "Rust", "SQL", "welding"],
        "applicant 4": ["French", "Spanish", "writing"],
        "applicant 5": ["baking", "French"],
        "applicant 6": ["design", "Python", "statistics", "writing"],
      }),
      pairs("job", "skill", {
        analyst: ["SQL", "statistics"],
        engineer: ["Rust", "SQL"],
        journalist: ["statistics", "writing"],
        editor: ["writing"],
        pilot: ["flying", "French"],
      }),
    ],
  },
  {
    name: "flights",
    title: "One-stop flights",
    note: "Alice knows where each US airport flies to, and Bob where each is reached from; a shared item is a stopover. Routes of 2008 from the US Bureau of Transportation Statistics, through vega-datasets.",
    predicate: "intersects",
    sides() {
      const lines = readFileSync("node_modules/vega-datasets/data/flights-airport.csv", "utf8")
        .trim()
        .split("\n");
      const routes = lines.slice(1).map((line) => line.split(",").slice(0, 2));
      return [
        [["origin", "stopover"], ...routes],
        [["destination", "stopover"], ...routes.map((route) => route.toReversed())],
      ];
    },
  },
  {
    name: "languages",
    title: "Countries by language",
    note: "Alice holds the official languages of Europe’s countries, and Bob those of the rest of the world. From world-countries, by Mohammed Le Doze and contributors, under the ODbL 1.0.",
    predicate: "intersects",
    sides() {
      const countries: Country[] = require("world-countries");
      const side = (european: boolean): Cell[][] => {
        const chosen = countries.filter(({ region }) => (region === "Europe") === european);
        return pairs(
          "country",
          "language",
          Object.fromEntries(chosen.map((c) => [c.name.common, Object.values(c.languages)])),
        );
      };
      return [side(true), side(false)];
    },
  },
  {
    name: "browsers",
    title: "Browsers by feature",
    note: "Alice holds the CSS features of each Chrome version, and Bob those of each Firefox version. A ⊇ B when that Chrome can do all that that Firefox can. From caniuse.com, through caniuse-lite, under CC BY 4.0.",
    predicate: "superset",
    sides() {
      const { features, feature, agents }: Caniuse = require("caniuse-lite");
      const css = Object.keys(features).filter((name) => name.startsWith("css"));
      const stats = new Map(css.map((name) => [name, feature(features[name]).stats]));
      const side = (browser: string): Cell[][] => {
        const released = Object.entries(agents[browser]?.release_date ?? {}).filter(([, date]) => date);
        const sets = released.map(([version]) => [
          `${agents[browser]?.browser} ${version}`,
          css.filter((name) => stats.get(name)?.[browser]?.[version]?.startsWith("y")),
        ]);
        return pairs("browser", "feature", Object.fromEntries(sets));
      };
      return [side("chrome"), side("firefox")];
    },
  },
];

/** Writes the examples under `site`, and returns the children that offer them in a `<setjoin-run>`. */
export function buildExamples(site: string): string {
  mkdirSync(`${site}/examples`, { recursive: true });
  return EXAMPLES.map(({ name, title, note, predicate, sides }) => {
    const [alice, bob] = sides().map((rows, side) => {
      const file = `examples/${name}-${side === 0 ? "alice" : "bob"}.csv`;
      writeFileSync(`${site}/${file}`, rows.map(csvLine).join(""));
      return file;
    });
    return `<data hidden value="${name}" data-alice-src="${alice}" data-bob-src="${bob}" data-header="true" data-predicate="${predicate}" data-note="${note}">${title}</data>`;
  }).join("\n");
}

function pairs(set: string, item: string, sets: Record<string, string[]>): Cell[][] {
  return [
    [set, item],
    ...Object.entries(sets).flatMap(([name, items]) => items.map((member) => [name, member])),
  ];
}

// The engine as WebAssembly, with its 32-bit sizes and its one thread, answers as the native one does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { excover, fixture, open, serve } from "./studio.js";

const INPUTS = [
  "domino/sample.in",
  "dominosa/grid.in",
  "edges/heads-and-tails.toml",
  "matrix/knapsack.lp",
  "solve/multiplicities.dlx",
  "sudoku/small.txt",
  "tiling/dominoes-2x93.toml",
  "tiling/two-screws.toml",
  "triangle/side-2.in",
];
const QUESTIONS = [
  ...["count", "first", "why", "unique", "closest", "frequencies", "estimate"].map((kind) => ({ kind })),
  ...["all", "cheapest", "maximise", "fewest"].map((kind) => ({ kind, limit: 3 })),
  ...["dlx", "cnf", "lp", "opb", "zdd", "xmpuzzle"].map((format) => ({ kind: "export", format })),
  { kind: "count-by", by: "pieces" },
  { kind: "sample", size: 3, seed: 1 },
  { kind: "proof", of: { kind: "unique" } },
  { kind: "review", answer: "1" },
];

const puzzleOf = (path) => ({ name: path, family: path.split("/")[0], text: fixture(path) });

/** Without what depends on the clock. */
const linesOf = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ progress }) => !progress)
    .map((line) => (line.estimate ? { ...line.estimate, seconds: 0 } : line));

/** Asks the site's engine directly. */
async function engine(t) {
  const workers = await (await open(t, "my-problem.dlx")).module("site/workers.js");
  const run = async ({ exchange }, [head, body]) => (await Array.fromAsync(exchange(head, body))).join("");
  return async (request, head = {}) => linesOf(await workers.evaluate(run, [head, JSON.stringify(request)]));
}

test("each question about each family has the answer that the server gives", async (t) => {
  const [ask, native] = await Promise.all([engine(t), serve()]);
  t.after(native.stop);
  const requests = [
    ...INPUTS.flatMap((path) => QUESTIONS.map((question) => ({ ask: { puzzle: puzzleOf(path), question } }))),
    ...["domino", "dominosa", "sudoku", "triangle"].map((family) => ({
      generate: { family, size: 4, seed: 1 },
    })),
  ];
  const different = [];
  for (const request of requests) {
    const response = fetch(`${native.address}request`, { method: "POST", body: JSON.stringify(request) });
    const [own, expected] = await Promise.all([
      ask(request),
      response.then((own) => own.text()).then(linesOf),
    ]);
    const title = JSON.stringify(request.generate ?? [request.ask.puzzle.name, request.ask.question]);
    if (JSON.stringify(own) !== JSON.stringify(expected))
      different.push([title, ...[own, expected].map((lines) => JSON.stringify(lines).slice(0, 300))]);
  }
  assert.deepEqual(different, []);
});

test("each engine counts and optimises as it does in the command", async (t) => {
  const ask = await engine(t);
  const names = excover(["solve", "--help"])
    .match(/\[possible\s+values:\s+auto,([^\]]*links[^\]]*)\]/)[1]
    .match(/[\w-]+/g);
  const unused = new Set(names);
  const small = ["solve/queens-8.dlx", "edges/heads-and-tails.toml", "solve/multiplicities.dlx"];
  const asked = { count: [...small, "solve/no-options.dlx"], first: small, cheapest: ["matrix/shifts.csv"] };
  for (const [kind, paths] of Object.entries(asked))
    for (const path of paths)
      for (const name of names) {
        const puzzle = puzzleOf(path);
        const words = [puzzle.family, `fixtures/${path}`, `--${kind}`, `--engine=${name}`];
        const printed = excover([...words, "--format=json", "--threads=1"]);
        const figures = ({ count, solution, cost = solution?.cost }) =>
          count ?? cost ?? (solution && "found");
        const lines = await ask({ ask: { puzzle, question: { kind, limit: 1 } } }, { engine: name });
        const own = lines.map(figures).find(Boolean);
        assert.equal(own, printed ? figures(JSON.parse(printed.split("\n")[0])) : undefined, words.join(" "));
        if (own) unused.delete(name);
      }
  assert.deepEqual([...unused], []);
});

// Random strokes, keys, undos and reloads in each editor. SEED and STEPS make other and longer runs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "./problems.js";
import { excover, openFile } from "./studio.js";

const [SEED, STEPS] = [Number(process.env.SEED ?? 1), Number(process.env.STEPS ?? 15)];
const REMARKS = ["# above", "# beside", "# within", "# below"];

/** The cells of each picture in a tiling's text, by a reader of the test's own. */
function cellsIn(text) {
  const isSquare = !/^grid = "(hexagon|triangle)"/m.test(text);
  return [...text.matchAll(/^(?:board|shape) = ("""\n[^"]*"""|"[^"\n]*")/gm)].map(([, quoted]) => {
    const picture = quoted.replace(/^"""\n|"/g, "").replaceAll("\\n", "\n");
    const hasNoMark =
      quoted === text.match(/^board = ("""\n[^"]*"""|"[^"\n]*")/m)[1] &&
      /^empty = "any"/m.test(text) &&
      !picture.includes("+");
    return picture
      .split("\n\n")
      .flatMap((rows, layer) =>
        rows
          .split("\n")
          .flatMap((line, row) =>
            [...(isSquare ? line.replaceAll(" ", "") : line)].flatMap((mark, column) =>
              " .".includes(mark)
                ? []
                : [`${row},${column},${layer} ${mark === "+" || hasNoMark ? "gap" : "cell"}`],
            ),
          ),
      );
  });
}

const tiling = (grid, board, shape, set) => ({
  name: `${grid}.toml`,
  text: `# above\ngrid = "${grid}"\nboard = """\n${board}\n""" # beside\nset = [ # within\n]\n\n[[piece]]\nname = "A" # below\nshape = "${shape}"\n`,
  acts: ({ page, press, field, keys }, random) => {
    async function stroke(figures) {
      const figure = figures.nth(random(await figures.count()));
      await figure.scrollIntoViewIfNeeded();
      const places = await figure
        .locator("[data-at]")
        .evaluateAll((all) => all.map((cell) => cell.getBoundingClientRect().toJSON()));
      for (const act of ["down", "up"]) {
        const { x, y, width, height } = places[random(places.length)];
        await page.mouse.move(x + width / 2, y + height / 2);
        await page.mouse[act]();
      }
    }
    const anywhere = () => stroke(page.locator(".figure"));
    const inPiece = (act) => async () => {
      const pieces = await page.locator(".piece").count();
      await (pieces ? act(page.locator(".piece").nth(random(pieces))) : press("Add a piece"));
    };
    return [
      anywhere,
      anywhere,
      () =>
        press(["Cells", "Gaps", "Colours", "Given"][random(4)]).then(() =>
          stroke(page.locator(".figure").first()),
        ),
      () =>
        page
          .locator(".figure")
          .first()
          .focus()
          .then(() => keys(`Arrow${["Down", "Right"][random(2)]} Space`)),
      () => press(`Board: add a ${["row above", "column on the left"][random(2)]}`),
      ...(set ? [() => field(set).click()] : []),
      () => press("Add a piece"),
      inPiece((piece) => piece.getByText("Remove").click()),
      inPiece((piece) => piece.getByLabel("Count").fill(["any", "1-3", "10"][random(3)])),
      ...(["square", "sphere"].includes(grid)
        ? [() => page.locator(".layers").first().locator("button").nth(random(2)).click()]
        : []),
    ];
  },
  async agree({ page }, text) {
    const drawn = await page.locator(".figure").evaluateAll((figures) =>
      figures.map((figure) => ({
        layer: figure.querySelector("[data-at]").dataset.at.split(",")[2],
        cells: [...figure.querySelectorAll(".cell, .gap")].map(
          (cell) => `${cell.dataset.at} ${cell.classList[0]}`,
        ),
        given: [...figure.querySelectorAll("polygon[data-given]")].map((cell) => cell.dataset.given).join(""),
      })),
    );
    const inLayer = (cells, nth) => cells.filter((cell) => cell.split(/[, ]/)[2] === drawn[nth]?.layer);
    assert.deepEqual(
      drawn.map(({ cells }) => cells),
      cellsIn(text).map(inLayer),
      text,
    );
    const given = text.match(/^given = """\n([^"]*)/m)?.[1].split("\n\n")[drawn[0].layer] ?? "";
    assert.equal(drawn[0].given, given.replace(/[\s.]/g, ""), text);
  },
});

const sudoku = {
  name: "sudoku.txt",
  text: `# above\n# beside\n1 . . | . . .\n. . . | . 2 .\n# within\n${". . . | . . .\n".repeat(4)}# below\n`,
  acts: ({ page, press, keys }, random) => {
    const key = async () => {
      await page.locator(".sudoku input").nth(random(36)).focus();
      await keys(["1", "2", "3", "4", "5", "6", "9", "Backspace", "Delete", "Space"][random(10)]);
    };
    return [key, key, key, key, key, () => press("Clear")];
  },
  async agree({ page }, text) {
    const cells = await page
      .locator(".sudoku input")
      .evaluateAll((all) => all.map(({ value }) => value || "."));
    assert.equal(cells.join(""), text.replace(/#.*|[\s|]/g, ""));
    assert.match(excover(["sudoku", "--unique"], text), /^(none|unique|ambiguous)/);
  },
};

const plain = {
  name: "problem.dlx",
  text: "| # above\na b\n| # beside\na\n| # within\nb\n| # below\n",
  acts: ({ page, text }, random) => [
    async () => {
      await text().evaluate((box, line) => {
        const start = box.value.split("\n").slice(0, line).join("\n").length + 1;
        box.focus();
        box.setSelectionRange(start, start);
      }, 1 + random(7));
      await page.keyboard.type(`${["a b", "é😀", "b"][random(3)]}\n`);
    },
  ],
  agree: async (steps, text) => assert.equal(await steps.text().inputValue(), text),
};

for (const [nth, editor] of [
  tiling("square", "###\n#.#", "##", "dominoes"),
  tiling("hexagon", " # #\n# # #", "# #", "dihexes"),
  tiling("triangle", "v^v\n^v^", "^v", "diamonds"),
  tiling("sphere", "##\n##\n\n#", "##"),
  sudoku,
  plain,
].entries())
  test(`at random, the editor of ${editor.name} agrees with its text and loses nothing`, async (t) => {
    const steps = await openFile(t, editor.name, editor.text);
    const { page, press, keys, kept, reload } = steps;
    const random = seeded(1000 * SEED + nth);
    const [acts, seen] = [editor.acts(steps, random), new Set([editor.text])];
    const travels = [() => keys("Control+z"), () => keys("Control+z"), () => keys("Control+y"), reload];
    for (let step = 0; step < STEPS; step++) {
      const choices = step % 3 === 2 ? travels : acts;
      await choices[step === 11 ? 3 : random(choices.length)]();
      const text = await kept();
      seen.add(text);
      assert.deepEqual(
        REMARKS.filter((remark) => !text.includes(remark)),
        [],
        text,
      );
      await editor.agree(steps, text);
    }
    assert(seen.size > STEPS / 5, `only ${seen.size} versions`);
    await reload();
    await press("History");
    const versions = await page.getByLabel("Version").evaluate(async (slider) => {
      const texts = [];
      for (let version = 0; version <= slider.max; version++) {
        slider.value = version;
        slider.dispatchEvent(new Event("input"));
        while (document.querySelector('[aria-busy="true"]')) await new Promise(requestAnimationFrame);
        texts.push(JSON.parse(localStorage[`excover:${location.hash.slice(1)}`]).puzzle.text);
      }
      return texts;
    });
    assert.deepEqual(
      [...seen].filter((text) => !versions.includes(text)),
      [],
    );
  });

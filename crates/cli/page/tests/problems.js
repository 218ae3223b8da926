// Inputs that the tests make up.

/** A source of whole numbers below a bound, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** Queens with costs: solutions are easy to find, but far too many to count, or to prove one the cheapest. */
export function pricedQueens(size) {
  const [random, all] = [seeded(1), (length) => Array.from({ length }, (_, n) => n)];
  const items = (letters, length) =>
    [...letters].flatMap((letter) => all(length).map((n) => letter + n)).join(" ");
  const options = all(size).flatMap((row) =>
    all(size).map((column) => {
      // Costs that follow the diagonals leave the relaxation far from any solution.
      const cost = 10 * Math.abs(row - column) + random(10);
      return `r${row} c${column} a${row + column} b${row - column + size - 1} |${cost}\n`;
    }),
  );
  return `${items("rc", size)} | ${items("ab", 2 * size - 1)}\n${options.join("")}`;
}

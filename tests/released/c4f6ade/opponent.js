// A computer player for either game, at three levels. It needs only a table of keeps:
//   solve table threes -o keeps.csv
//   solve verify threes --bot "node opponent.js keeps.csv perfect"

// How often each level slips, and keeps one die too many.
const SLIPS = { perfect: 0, medium: 0.15, easy: 0.5 };

// The rows of the table are dice,banked,roll,keep,value.
function readTable(csv) {
  const rows = csv.trim().split("\n").slice(1);
  const cells = rows.map((row) => row.split(","));
  return new Map(cells.map(([, banked, roll, keep]) => [`${banked}:${roll}`, keep]));
}

// `banked` is the points set aside so far in this turn.
function chooseKeep(table, level, roll, banked) {
  const rest = [...roll].sort();
  const keep = table.get(`${banked}:${rest.join(" ")}`).split(" ").map(Number);
  for (const face of keep) rest.splice(rest.indexOf(face), 1);
  if (rest.length > 0 && Math.random() < SLIPS[level]) {
    keep.push(rest[Math.floor(Math.random() * rest.length)]);
  }
  return keep;
}

// Your app needs nothing below, which makes this a bot for `solve verify` and `solve simulate`.
Promise.all([import("node:fs"), import("node:readline")]).then(([fs, readline]) => {
  const [file, level = "perfect"] = process.argv.slice(2);
  if (!(level in SLIPS)) throw new Error(`the levels are ${Object.keys(SLIPS).join(", ")}`);
  const table = readTable(fs.readFileSync(file, "utf8"));
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const { roll, banked } = JSON.parse(line);
    console.log(JSON.stringify({ keep: chooseKeep(table, level, roll, banked) }));
  });
});

// A computer player for either game, at three levels. It needs only a table of keeps:
//   solve table threes -o keeps.csv
//   solve verify threes --bot "node opponent.js keeps.csv perfect"

// On what share of its rolls each level plays as a beginner does.
const AS_A_BEGINNER = { perfect: 0, medium: 0.4, easy: 1 };

// The rows of the table are dice,banked,roll,keep,value.
function readTable(csv) {
  const rows = csv.trim().split("\n").slice(1);
  const cells = rows.map((row) => row.split(","));
  const keeps = new Map(cells.map(([, banked, roll, keep]) => [`${banked}:${roll}`, keep]));
  // The game is played high if 6s are kept more often than 1s.
  const keepsWith = (face) => cells.filter(([, , , keep]) => keep.includes(face)).length;
  // Under --keep one-face, no keep has two faces.
  const oneFace = cells.every(([, , , keep]) => keep[0] === keep.at(-1));
  return { keeps, oneFace, high: keepsWith(6) > keepsWith(1) };
}

// `banked` is the points set aside so far in this turn.
function chooseKeep({ keeps, oneFace, high }, level, roll, banked) {
  const sorted = [...roll].sort();
  const best = keeps.get(`${banked}:${sorted.join(" ")}`).split(" ").map(Number);
  if (Math.random() >= AS_A_BEGINNER[level]) return best;
  const bestFace = sorted.at(high ? -1 : 0);
  if (oneFace) return best[0] === 3 ? best : sorted.filter((face) => face === bestFace);
  // A beginner keeps the two best faces whatever the total, and the 3s where those are due.
  const liked = sorted.filter((face) => (high ? face >= 5 : face <= 2));
  const keep = [...liked, ...best.filter((face) => face === 3)];
  return keep.length > 0 ? keep : [bestFace];
}

// Your app needs nothing below, which makes this a bot for `solve verify` and `solve simulate`.
Promise.all([import("node:fs"), import("node:readline")]).then(([fs, readline]) => {
  const [file, level = "perfect"] = process.argv.slice(2);
  const levels = Object.keys(AS_A_BEGINNER);
  if (!levels.includes(level)) throw new Error(`the levels are ${levels.join(", ")}`);
  const table = readTable(fs.readFileSync(file, "utf8"));
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const { roll, banked } = JSON.parse(line);
    console.log(JSON.stringify({ keep: chooseKeep(table, level, roll, banked) }));
  });
});

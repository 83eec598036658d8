// A bot for Threes Away Low: solve verify threes --bot "node bot.js" --tolerance 0.005

// The roll is in ascending order.
function keep(roll) {
  const rest = roll.filter((face) => face !== 3);
  const points = rest.reduce((sum, face) => sum + face, 0);
  if (rest.every((face) => face <= 2) && points <= 5) return roll;
  const onesToo = rest.filter((face) => face !== 1).length <= 1;
  const kept = roll.filter((face) => face === 3 || (face === 1 && onesToo));
  return kept.length ? kept : [roll[0]];
}

// Imported so, this runs as a script or as a module.
import("node:readline").then((readline) => {
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    console.log(JSON.stringify({ keep: keep(JSON.parse(line).roll) }));
  });
});

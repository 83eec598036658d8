// An engine for Threes Away: solve verify threes --engine "node engine.js"
// Of the rules that it is told, it follows only dice, mode and starter.

const count = (dice, face) => dice.filter((die) => die === face).length;
let game;

function start(rules, { scores, seat, rounds }) {
  game = { rules, scores, rounds, starter: 1, player: seat, dice: rules.dice, total: 0 };
}

function isLegal({ player, roll, keep }) {
  if (game.rounds === 0 || player !== game.player || roll.length !== game.dice) return false;
  if (keep.length === 0 || keep.some((face) => count(keep, face) > count(roll, face))) return false;
  return count(keep, 3) === count(roll, 3);
}

function play({ keep }) {
  for (const face of keep) game.total += face === 3 ? 0 : face;
  game.dice -= keep.length;
  if (game.dice > 0) return;
  game.scores[game.player - 1] += game.total;
  game.player = (game.player % game.scores.length) + 1;
  if (game.player === game.starter) {
    game.rounds -= 1;
    if (game.rules.starter === "rotates") game.starter = (game.starter % game.scores.length) + 1;
    game.player = game.starter;
  }
  game.dice = game.rules.dice;
  game.total = 0;
}

function state() {
  const { rules, scores, rounds, player, dice } = game;
  if (rounds > 0) return { phase: "turn", player, dice, scores, winners: [] };
  const best = rules.mode === "low" ? Math.min(...scores) : Math.max(...scores);
  const winners = scores.flatMap((score, seat) => (score === best ? [seat + 1] : []));
  return { phase: "over", player: null, dice: 0, scores, winners };
}

function answer(message) {
  if (message.start) start(message.rules, message.start);
  else if (isLegal(message)) play(message);
  else return { legal: false };
  return state();
}

// Imported so, this runs as a script or as a module.
import("node:readline").then((readline) => {
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  });
});

// The shapes that the script's files share. Only the type checker reads this file.

/** Faces in ascending order. */
type Dice = number[];
/** A computation that pauses at every `yield`, so that the page stays responsive. */
type Work<T> = Generator<undefined, T, undefined>;
/** The key of some words, and what fills their gaps. */
type Phrase = [key: string, gaps?: Record<string, string | number | string[]>];

/** The set-up form as typed. A missing or empty field has its usual value. */
type Fields = Record<string, string>;
/** The value of each of a game's options. */
type Rules = Record<string, any>;

/** A switch, unless it has `choices`, a `range` or `rows`. */
interface RuleOption {
  name: string;
  choices?: string[];
  range?(rules: Rules): [number, number];
  rows?: Rows;
  /** By default the first choice, no rows, or off. */
  usual?(rules: Rules): number | null;
  applies?(rules: Rules): boolean;
  /** How the command line says it, where that is not `--name value`. */
  flag?(value: unknown): string;
  /** Named among the rules in force even at its usual value. */
  always?: boolean;
  /** Means nothing for a single turn. */
  wholeGame?: boolean;
}

/** An option whose value is a list. Each row is read like a set of rules, with its parts as options. */
interface Rows {
  most: number;
  /** The first is a number, by which the rows are sorted. A part with no usual value must be given. */
  parts: RuleOption[];
  /** Why these rows cannot go together, or with the rules before them. A `row` counts from 1. */
  objection(rows: Rules[], rules: Rules): { row?: number; phrase: Phrase } | null;
  phrase(row: Rules): Phrase;
  /** As the command line takes it. */
  spelt(row: Rules): string;
}

/** What a total of Třicet does. By default 24 has `lives` −6 for "me", and 34 `perHit` −4 for "next". */
interface Effect {
  who: "me" | "next" | "previous" | "others" | "picked";
  /** Gained, or if negative lost, whatever any steal brings. */
  lives: number;
  /** The same for each hit. Unless this is 0, a steal round follows. */
  perHit: number;
  /** Whether damage beyond a last life goes on round the table. */
  spills: boolean;
  /** Whether the players gave it to this total, in place of the usual. */
  isOwn?: boolean;
}

/** By total. Where there is more than one effect, the roller chooses. */
type EffectTable = Effect[][];

interface Game {
  id: string;
  /** What is counted for each player, as a log's column and the command line name it. */
  standing: {
    name: string;
    usual(rules: Rules): number;
    range(rules: Rules): [number, number];
    /** Whether the form has one field that sets everyone's start. */
    shared?: boolean;
  };
  cards: Card[];
  options: RuleOption[];
  /** The tabs above a single turn's advice, by the key of their words. */
  presets: Record<string, Fields>;
  rulebook(rules: Rules): Rulebook;
  /** How to play, under the rules in force. */
  lesson(setup: Setup): Chapter[];
  forecast(book: Rulebook, rules: Rules, start: Position): Forecast;
}

/** A part of a lesson, under the key of its title. */
interface Chapter {
  title: string;
  points: Point[];
}

/** Some sentences, which may have a heading and a picture of dice with some of them marked. */
interface Point {
  heading?: string;
  sentences: Phrase[];
  dice?: Dice;
  marked?: Dice;
}

/** A printed card, made for these rules with all others as usual. */
interface Card {
  /** Its printed lines are the words `card.NAME`. */
  name: string;
  rules: Rules;
  lines: CardLine[];
}

/** Keep every die of these faces, if there is one and the conditions hold. */
interface CardLine {
  faces: number[];
  mostRolled?: number;
  mostLeft?: number;
  mostInRoll?: number;
  /** The least and the most, of the roll with the dice set aside. */
  inAll?: [number, number];
}

/** One thing that may follow an option: a chance or a mean, under the key of its words. */
interface Figure {
  name: string;
  chance?: number;
  mean?: number;
  /** Whether the player wants less of it. */
  isBad?: boolean;
}

/** A clause that can sum up an option: the key of its words, and the figures in it. */
interface Telling {
  words: string;
  figures: Figure[];
}

/** What a keep leads to. */
interface Prospects {
  /** Those that are listed under it. */
  figures: Figure[];
  /** The clauses that may speak for it, with the usual one first. */
  tellings: Telling[];
}

interface TurnRules {
  dice: number;
  /** Of the faces 1 to 6. */
  points: number[];
  /** 1 where a high total is good, -1 where a low one is. */
  direction: number;
  forced: number[];
  oneFace: boolean;
}

/** Where a game stands between turns. Seats count from 0. */
interface Position {
  standing: number[];
  mover: number;
  /** Left, with this one; 0 in a game without rounds. */
  rounds: number;
  /** Empty until the game is over. */
  winners: number[];
  /** Who began this round, once the start has passed on from seat 0. */
  starter?: number;
  /** In a play-off, the seats that are in it, in their order of play. */
  playOff?: number[];
}

interface Result {
  total: number;
  /** The seat whose lives or score it changes; of several, the first. */
  target: number;
  hits: number;
}

/** A steal chain in progress. It is over when the hand is empty. */
interface Steal {
  number: number;
  hits: number;
  hand: number;
  /** In all, if every die still to come hits. */
  mostHits: number;
  /** At most, before it ends or starts again. */
  throwsLeft: number;
  /** Whether all dice have just hit. */
  restarted: boolean;
  /** The chance of each number of hits in all; the last stands for that many or more. */
  odds: number[];
  keepFrom(roll: Dice): Dice;
  after(roll: Dice): Steal;
}

/** A game under one set of rules. */
interface Rulebook {
  turn: TurnRules;
  /** The seats among which the mover chooses after this total. */
  targets(position: Position, total: number): number[];
  /** Whether the mover may aim this total at any opponent. */
  picksVictim(total: number): boolean;
  steal(total: number): Steal | null;
  /** Why this total has its steal number, in a game with steals. */
  stealReason?(total: number): Phrase;
  after(position: Position, result: Result): Position;
  isOut(position: Position, seat: number): boolean;
  /** Whether this total puts the mover out, in a game where one can. */
  putsOut?(position: Position, total: number): boolean;
  /** The seats that draw for the coming turn, as at the start of a play-off; usually none. */
  mayStart(position: Position): number[];
  /** The worth of a total for one turn alone; more is better. */
  worth(total: number): number;
  /** A worth of that kind, as players count it. */
  mean(worth: number): number;
  /** Whether a total is marked as one that wins something. */
  isGood(total: number): boolean;
  meaning(total: number): Phrase;
  /** From the chance of each total. There is no position in a single turn. */
  afterKeep(
    chances: Float64Array,
    position: Position | null,
    targetOf: (total: number) => number,
  ): Prospects;
  afterChoice(position: Position, total: number, target: number): Figure[];
  news(turn: Turn, names: string[]): Phrase[];
  /** The keys of the words for what stood out in a game. */
  highlights(turns: Turn[]): string[];
}

interface Forecast {
  /** The win chance of the seat that has just played, or NaN if the game does not settle. */
  chance(position: Position, seat: number, before: Position): Work<number>;
  /** Whether the chances that follow this position are solved, and not estimated. */
  solved(position: Position): boolean;
  /** Where games are played out, their judge, which is then asked in place of `chance`. */
  playOuts?(position: Position, company: Company): Judge | null;
}

/** Whom a player hits, as `solve advise --seats` names it. */
type Habit = "next" | "previous" | "leader" | "weakest" | "random" | "mixed";

/** What is known of the players at a table. */
interface Company {
  levels: Setup["levels"];
  /** Those played so far. */
  turns: Turn[];
  /** The chance of each total, for one who keeps dice as this level of the computer does. */
  totalsAt(level: string): Work<Float64Array>;
}

/** One way in which a turn can end. */
interface Outcome {
  chance: number;
  after: Position;
}

/** Values the options of one mover in one position. */
interface Judge {
  /** For each option, the mover's win chance in each batch of games; one figure if none are played.
   * Null if the game may never end. */
  values(options: Outcome[][]): Work<number[][] | null>;
  /** How the others are supposed to play; nothing if perfectly. */
  supposed(names: string[]): Phrase[];
}

/** docs/maintaining/page.md says what each does. */
type MoveKind =
  | "die"
  | "roll"
  | "keep"
  | "total"
  | "choice"
  | "hitsInThrow"
  | "hitsInAll"
  | "hitsAtLeast"
  | "earlyEnd"
  | "draw"
  | "restart";

/** Where only a throw's hits were entered, its misses are `UNSEEN`. */
interface Roll {
  roll: Dice;
  keep: Dice;
}

/** A finished turn. What was entered without dice has no rolls. */
interface Turn extends Result {
  before: Position;
  after: Position;
  rolls: Roll[];
  stealRolls: Roll[];
  /** Whether its steal ended because no more lives could be taken, so that `hits` may be too few. */
  endedEarly: boolean;
  /** Where such a steal stood, if it was entered throw by throw. */
  unrolled: Steal | null;
}

interface State {
  position: Position;
  phase: "turn" | "choice" | "steal" | "over";
  hand: number;
  /** As much of the next roll as has been entered. */
  roll: Dice;
  kept: Dice;
  total: number;
  target: number;
  steal: Steal | null;
  /** The steal is known to have so many hits or more. It is 0 unless that is all that is known. */
  leastHits: number;
  rolls: Roll[];
  stealRolls: Roll[];
  /** Whether the draw for this turn has been entered. */
  drawn: boolean;
  turns: Turn[];
}

interface Setup {
  game: Game;
  rules: Rules;
  book: Rulebook;
  /** Single turns, with no score kept. */
  solo: boolean;
  /** In playing order. One who gave no name has the number of their row in the form. */
  players: (string | number)[];
  /** For each seat, the computer's level, or "" for a person. */
  levels: string[];
  start: Position;
}

/** One of the things that a player may do, best first. It is `close` if play-outs cannot tell it
 * from the best. */
type Ranked<T> = T & { value: number; loss: number; close: boolean };

interface Plan {
  basis: "turn" | "solved" | "estimate";
  supposed: Judge["supposed"];
  /** Before rolling what is left after these dice. */
  value(kept: Dice): number;
  /** Of each total, after these dice. */
  chances(kept: Dice): Float64Array;
  keeps(kept: Dice, roll: Dice): Ranked<{ keep: Dice }>[];
  /** Empty where the plan cannot tell one target from another. */
  targets(total: number): Ranked<{ target: number }>[];
}

/** A roll to keep from, after some dice were set aside. */
interface Deal {
  kept: Dice;
  roll: Dice;
}

interface Mistake {
  turn: number;
  position: Position;
  loss: number;
  plan: Plan;
}

type WrongKeep = Mistake & Deal & Roll;
type WrongChoice = Mistake & { target: number; best: number };

interface Grade {
  cost: number;
  luck: number;
  hasDice: boolean;
  /** Costliest first. */
  keeps: WrongKeep[];
  choices: WrongChoice[];
}

/** A turn that came after a corrected one. `number` is where it stood, from 0. */
interface LaterTurn {
  number: number;
  seat: number;
  total: number;
  target: number;
  moves: string[];
}

/** How far a correction has come. */
interface Progress {
  /** So many moves are those of other turns, and were not entered for it. */
  settled: number;
  waiting: LaterTurn[];
  /** How many later turns have been played again. */
  kept: number;
  unfit: (LaterTurn & { reason: string })[];
}

interface Correction extends Progress {
  /** From 0, or `THE_START`. */
  turn: number;
  /** The game's moves before it, until play goes on. */
  was: string[] | null;
  /** The fields of the set-up that it changed, as they were. */
  startWas: Fields;
  /** What Redo would have played before it. */
  undone: string[];
  /** The finished correction that was on show when it began, and to which Cancel returns. */
  previous: Correction | null;
  /** For Undo: how it stood each time that later turns were placed, `after` so many moves. */
  placings: (Progress & { after: number })[];
  finished: boolean;
}

interface SavedGame {
  setup: Fields;
  /** In milliseconds since 1970. Games from before version 4 have no date. */
  started: number | null;
  moves: string[];
  /** What Redo would play, next first. */
  undone: string[];
  correction: Correction | null;
}

interface DrillAnswer extends Deal {
  rules: string;
  cost: number;
  /** Whether the same roll has since gone wrong in a game. */
  relapsed?: boolean;
}

interface Saved {
  version: number;
  language: string;
  advice: boolean;
  coach: boolean;
  /** The phases that are entered as one number. */
  quick: string[];
  /** Whether a steal's throws are entered die by die, and not as numbers of hits. */
  stealDice: boolean;
  /** The set-up form, while it is open. */
  draft: Fields | null;
  games: SavedGame[];
  /** Which of the games is in hand. */
  current: number;
  drill: DrillAnswer[];
}

/** A screen, and what it is about. */
interface Place {
  screen:
    | "table"
    | "menu"
    | "opponent"
    | "lesson"
    | "card"
    | "sheet"
    | "games"
    | "review"
    | "export"
    | "drill";
  /** The screen to which Back leads. */
  beneath: Place | null;
  /** A game that is looked at from the list, while another stays in hand. */
  viewed: SavedGame | null;
  /** The set-up of a game that has not begun. */
  fields: Fields;
  /** The one evening whose games are listed, as `eveningOf` gives it. */
  evening: number | null;
}

/** What is open or picked on the screen, until the next move. */
interface Passing extends Place {
  picked: number[];
  all: boolean;
  retry: { mistake: WrongKeep; answer: Dice | null } | null;
  /** A keep that the coach holds back: a costly one, or one that it cannot judge yet. */
  doubted: Dice | null;
  drill: { deal: Deal & { isOwn: boolean }; answer: Dice | null } | null;
  /** Asked before something is thrown away. `words` is the key of the question and its answers. */
  question: { words: string; gaps?: Phrase[1]; yes(): void } | null;
  problem: { field: string; phrase: Phrase } | null;
  exported: { file: string; copied: "" | "yes" | "no" } | null;
  /** What came of opening a file of games. */
  restored: Phrase | null;
}

/** Part of the page. A new `name` means that other things now lie under the finger. */
interface View {
  name: string;
  content: Content;
}

type Content = Node | string | false | null | undefined | Content[];

/** Why the page is drawn: someone has acted, or an answer has come that took a while. */
type Cause = "action" | "late";

import { threes } from "./threes/rules.js";
import { tricet } from "./tricet/rules.js";

export const GAMES = [tricet, threes];

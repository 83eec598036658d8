// How to play, and the cards.

export const lessonsEn = {
  lesson: "How to play",
  "lesson.aim": "The aim",
  "lesson.lives": "The number under your name is your lives. You start with {n}.",
  "lesson.lives.uneven": "The number under your name is your lives.",
  "lesson.lives.last": "At 0 you are out, and the last player left wins.",
  "lesson.lives.cap": "Lives never rise above {n}.",
  "lesson.rounds": [
    "Everyone takes one turn.",
    "Everyone takes a turn in each of {n} rounds, and their totals add up.",
  ],
  "lesson.wins.low": "The lowest score wins.",
  "lesson.wins.high": "The highest score wins.",
  "lesson.ties.share": "Those who tie for it share the win.",
  "lesson.ties.replay": "Those who tie for it play another round.",
  "lesson.rotates": "The next player starts each new round.",
  "lesson.turn": "Your turn",
  "lesson.roll": "Roll {n} dice. You must keep at least one: set it aside, for good.",
  "lesson.one_face": "What you keep must be all the dice of one face.",
  "lesson.roll_on":
    "Roll the rest, and keep again, until all are set aside. They add up to your total.",
  "lesson.target": "The target is {n}.",
  "lesson.total": "What your total does",
  "lesson.total.lose": "You lose the difference from {target} in lives. So {total} costs you {n}.",
  "lesson.total.lose_nearer":
    "You lose the difference from {low} or {target} in lives, whichever is less. So {total} costs you {n}.",
  "lesson.total.take": "You take the difference from the target in lives. So {total} takes {n}.",
  "lesson.total.steal": "You steal.",
  "lesson.steal": "A steal",
  "lesson.steal.hit":
    "Throw all the dice again. Each one that shows your number is a hit. Set the hits aside, and throw the rest.",
  "lesson.steal.discard":
    "A throw with no hit costs you one die. The steal ends when no dice are left.",
  "lesson.steal.stop": "The first throw with no hit ends the steal.",
  "lesson.steal.reroll":
    "After a throw with no hit, throw the same dice again. You have six throws.",
  "lesson.steal.restart": "Once all six dice are hits, start again with six, and go on counting.",
  "lesson.steal.no_restart": "Once all six dice are hits, the steal ends.",
  "lesson.steal.takes": "Each hit takes as many lives as it shows: two {number}s take {n}.",
  "lesson.steal.charged":
    "You take your number in lives, and as many again for each hit: two {number}s take {n}.",
  "lesson.victim": "Whose lives you take",
  "lesson.victim.next": "The next player loses them.",
  "lesson.victim.previous": "The previous player loses them.",
  "lesson.victim.picked": "You pick who loses them, as soon as you have your total.",
  "lesson.no_gain": "You do not gain them.",
  "lesson.spill": "What goes beyond their last life passes on round the table.",
  "lesson.healing":
    "Or, on seeing your total, you may choose to gain the lives yourself, and hit nobody.",
  "lesson.score": "What the dice count",
  "lesson.three": "A 3 counts nothing, and the others count what they show: these make {n}.",
  "lesson.three.forced": "Every 3 that you roll must be kept.",
  "lesson.three.free": "You need not keep a 3.",
  "lesson.moon.win": "Five 6s are the moon, which wins the game at once.",
  "lesson.moon.score": "Five 6s are the moon, which counts −30.",

  // The cards, in the words of `solve sheet --card`
  card: "The card",
  "card.show": "See a card of tips on what to keep",
  "card.how": "Read from the top after each roll. The first yes decides.",
  "card.other":
    "This card was made for the usual rules. Under yours, follow it as far as they allow.",
  "card.tricet": [
    "Nothing but [4], [5] or [6], and a sum of 32 or more in all? Keep everything.",
    "Rolled four dice or more, and any [6]? Keep every [6].",
    "Rolled exactly three dice, and any [5] or [6]? Keep every [5] and [6].",
    "Rolled two dice or fewer, and any [4], [5] or [6]? Keep every [4], [5] and [6].",
    "Otherwise keep the highest die.",
  ].join("\n"),
  "card.tricet.safeguard":
    "This overrules all the lines: if a keep is sure to put you out, keep just the highest die that leaves you a chance.",
  "card.faster": [
    "Nothing but [1], [2] or [3], and a sum of 10 or less in all? Keep everything.",
    "Rolled four dice or more, and any [1]? Keep every [1].",
    "Rolled exactly three dice, and any [1] or [2]? Keep every [1] and [2].",
    "Rolled two dice or fewer, and any [1], [2] or [3]? Keep every [1], [2] and [3].",
    "Otherwise keep the lowest die.",
  ].join("\n"),
  "card.faster.safeguard":
    "This overrules all the lines: if a keep is sure to put you out, keep just the lowest die that leaves you a chance.",
  "card.low": [
    "Nothing but [1], [2] or [3], and a sum of 6 or less in this roll ([3] counts 0)? Keep everything.",
    "Any [1], and at most one die other than [1] or [3]? Keep every [1] and [3].",
    "Otherwise keep every [3] and nothing else; with no [3], keep the lowest die.",
  ].join("\n"),
  "card.high": [
    "Any [4], [5] or [6]? Keep every [3], [4], [5] and [6].",
    "Otherwise keep every [3] and nothing else; with no [3], keep the highest die.",
  ].join("\n"),
};

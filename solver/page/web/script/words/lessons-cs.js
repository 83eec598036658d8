// How to play, and the cards.

/** @type {Record<keyof typeof import("./lessons-en.js").lessonsEn, string | string[]>} */
export const lessonsCs = {
  lesson: "Jak se hraje",
  "lesson.aim": "Cíl hry",
  "lesson.lives": "Číslo pod tvým jménem jsou tvoje životy. Na začátku jich máš {n}.",
  "lesson.lives.uneven": "Číslo pod tvým jménem jsou tvoje životy.",
  "lesson.lives.last": "Kdo klesne na 0, vypadává. Vyhrává, kdo zůstane poslední.",
  "lesson.lives.cap": "Životy nikdy nevzrostou nad {n}.",
  "lesson.rounds": [
    "Každý hraje jeden tah.",
    "Hrají se {n} kola. V každém má každý jeden tah a součty se sčítají.",
    "Hraje se {n} kol. V každém má každý jeden tah a součty se sčítají.",
  ],
  "lesson.wins.low": "Vyhrává, kdo má nejméně bodů.",
  "lesson.wins.high": "Vyhrává, kdo má nejvíce bodů.",
  "lesson.ties.share": "Při shodě se výhra dělí.",
  "lesson.ties.replay": "Kdo má shodně, hraje další kolo.",
  "lesson.rotates": "Každé nové kolo začíná další hráč.",
  "lesson.turn": "Tvůj tah",
  "lesson.roll": "Hoď {n} kostkami. Aspoň jednu musíš odložit, a ta už zůstane ležet.",
  "lesson.one_face": "Odkládáš vždy všechny kostky s jedním číslem.",
  "lesson.roll_on":
    "Zbylými hoď znovu a zase odlož, dokud neleží všechny. Dohromady dají tvůj součet.",
  "lesson.target": "Cílem je součet {n}.",
  "lesson.total": "Co součet způsobí",
  "lesson.total.lose": "Ztrácíš tolik životů, o kolik mineš {target}: součet {total} tě stojí {n}.",
  "lesson.total.lose_nearer":
    "Ztrácíš tolik životů, o kolik mineš bližší z cílů {low} a {target}: součet {total} tě stojí {n}.",
  "lesson.total.take": "Odebíráš tolik životů, o kolik překonáš cíl: součet {total} odebere {n}.",
  "lesson.total.steal": "Následuje odebírání.",
  "lesson.steal": "Odebírání",
  "lesson.steal.hit":
    "Hoď znovu všemi kostkami. Každá, na které padne tvoje číslo, je zásah. Zásahy odlož a zbylými házej dál.",
  "lesson.steal.discard":
    "Hod bez zásahu tě stojí jednu kostku. Odebírání končí, když žádná nezbude.",
  "lesson.steal.stop": "Prvním hodem bez zásahu odebírání končí.",
  "lesson.steal.reroll": "Po hodu bez zásahu házíš stejnými kostkami znovu. Hodů máš šest.",
  "lesson.steal.restart": "Jakmile máš odloženo šest zásahů, začínáš se šesti znovu a počítáš dál.",
  "lesson.steal.no_restart": "Jakmile máš odloženo šest zásahů, odebírání končí.",
  "lesson.steal.takes":
    "Každý zásah odebere tolik životů, kolik ukazuje: dvakrát {number} odebere {n}.",
  "lesson.steal.charged":
    "Odebíráš tolik životů, kolik je tvoje číslo, a stejně za každý zásah: dvakrát {number} odebere {n}.",
  "lesson.victim": "Komu odebíráš",
  "lesson.victim.next": "Životy ztrácí další hráč.",
  "lesson.victim.previous": "Životy ztrácí předchozí hráč.",
  "lesson.victim.picked": "Kdo životy ztratí, vybíráš ty, hned jak znáš součet.",
  "lesson.no_gain": "Tobě nepřibudou.",
  "lesson.spill": "Co přesáhne jeho poslední život, přechází dál kolem stolu.",
  "lesson.healing": "Nebo se hned po součtu rozhodneš, že si životy přidáš a nikomu je nevezmeš.",
  "lesson.score": "Kolik kostky platí",
  "lesson.three": "Trojka je za nulu, ostatní platí tolik, kolik ukazují: tyhle dají {n}.",
  "lesson.three.forced": "Každou trojku, která padne, musíš odložit.",
  "lesson.three.free": "Trojku odložit nemusíš.",
  "lesson.moon.win": "Pět šestek okamžitě vyhrává hru.",
  "lesson.moon.score": "Pět šestek se počítá za −30.",

  card: "Kartička",
  "card.show": "Ukázat kartičku s radami, co odkládat",
  "card.how": "Po každém hodu čti shora. Platí první „ano“.",
  "card.other": "Kartička je pro obvyklá pravidla. Řiď se jí, pokud to ta vaše dovolí.",
  "card.tricet": [
    "Padly jen [4], [5] nebo [6] a zároveň celý hod s bankem dává aspoň 32? Odlož všechno.",
    "Házíš aspoň čtyřmi kostkami a zároveň padla [6]? Odlož každou [6].",
    "Házíš právě třemi kostkami a zároveň padla [5] nebo [6]? Odlož každou [5] a [6].",
    "Házíš nejvýš dvěma kostkami a zároveň padla [4], [5] nebo [6]? Odlož každou [4], [5] a [6].",
    "Jinak odlož jednu nejvyšší kostku.",
  ].join("\n"),
  "card.tricet.safeguard":
    "Přednost před všemi radami: když by tě odložení jistě vyřadilo ze hry, odlož jen jednu nejvyšší kostku, se kterou máš ještě naději.",
  "card.faster": [
    "Padly jen [1], [2] nebo [3] a zároveň celý hod s bankem dává nejvýš 10? Odlož všechno.",
    "Házíš aspoň čtyřmi kostkami a zároveň padla [1]? Odlož každou [1].",
    "Házíš právě třemi kostkami a zároveň padla [1] nebo [2]? Odlož každou [1] a [2].",
    "Házíš nejvýš dvěma kostkami a zároveň padla [1], [2] nebo [3]? Odlož každou [1], [2] a [3].",
    "Jinak odlož jednu nejnižší kostku.",
  ].join("\n"),
  "card.faster.safeguard":
    "Přednost před všemi radami: když by tě odložení jistě vyřadilo ze hry, odlož jen jednu nejnižší kostku, se kterou máš ještě naději.",
  "card.low": [
    "Padly jen [1], [2] nebo [3] a zároveň hodnota hodu je nejvýš 6 ([3] je za nulu)? Odlož všechno.",
    "Padla [1] a zároveň nejvýš jedna kostka je jiná než [1] nebo [3]? Odlož každou [1] a [3].",
    "Jinak odlož každou [3] a nic jiného; když [3] nepadla, odlož jednu nejnižší kostku.",
  ].join("\n"),
  "card.high": [
    "Padla [4], [5] nebo [6]? Odlož každou [3], [4], [5] a [6].",
    "Jinak odlož každou [3] a nic jiného; když [3] nepadla, odlož jednu nejvyšší kostku.",
  ].join("\n"),
};

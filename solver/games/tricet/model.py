"""The steal chain in the PRISM language."""

from solver.games.tricet.rules import TricetRules
from solver.model.prism import Model

_COUNTED = 30  # hits


def chain_model(rules: TricetRules) -> Model:
    """The steal chain as a Markov chain. Hits are counted up to `_COUNTED`; the mean is of all."""
    dice = rules.dice
    after_miss = {"discard": "hand-1", "stop": "0", "reroll": "hand"}[rules.miss]
    again = f"(hand'={dice}) & (rolls'={dice}) & (found'=0)"
    if rules.all_hit == "end":
        again = "(over'=true)"
    source = f"""dtmc

formula next_hand = new>0 ? hand-new : {after_miss};
formula all_hit = found+new={dice};
formula possible = new<=thrown & found+new<={dice};

module chain
  hand : [0..{dice}] init {dice}; // dice in this roll
  thrown : [0..{dice}] init 0; // of them, so far
  new : [0..{dice}] init 0; // hits among those
  found : [0..{dice}] init 0; // hits in the earlier rolls of this round
  rolls : [0..{dice}] init {dice}; // left in this round
  hits : [0..{_COUNTED}] init 0; // in the chain; {_COUNTED} stands for that many or more
  over : bool init false;

  [throw] possible & !over & thrown<hand ->
      1/6 : (thrown'=thrown+1) & (new'=new+1) & (hits'=min(hits+1,{_COUNTED})) +
      5/6 : (thrown'=thrown+1);
  [count] !over & thrown=hand & all_hit ->
      (thrown'=0) & (new'=0) & {again};
  [count] possible & !over & thrown=hand & !all_hit & next_hand>0 & rolls>1 ->
      (thrown'=0) & (new'=0) & (hand'=next_hand) & (rolls'=rolls-1) & (found'=found+new);
  [count] !over & thrown=hand & !all_hit & (next_hand=0 | rolls=1) -> (over'=true);
  [] over -> true;
endmodule

label "over" = over;

rewards "hits"
  !over & thrown=hand : new; // by state, since PRISM before 4.9 takes no other reward here
endrewards
"""
    properties = {"ends": 'P=? [ F "over" ]', "mean": 'R{"hits"}=? [ F "over" ]'}
    properties |= {f"hits_{n}": f'P=? [ F "over" & hits={n} ]' for n in range(_COUNTED)}
    return Model(source, properties | {"tail": f"P=? [ F hits={_COUNTED} ]"})

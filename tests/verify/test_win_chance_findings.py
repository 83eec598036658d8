"""What is found in a table of win chances, and what is said of it."""

from itertools import product

import pytest

from solver import InputError, Threes, Tricet, TricetPosition, solve_game, verify_file

# With one die nobody has a choice, so there is only one equilibrium.
RULES = Tricet(dice=1)
POSITIONS = list(product([1, 2], repeat=3))


@pytest.fixture
def verify(tmp_path):
    def verdict(rows, rules=RULES, header="lives,win", **options):
        (path := tmp_path / "chances.csv").write_text("\n".join([header, *rows]))
        return verify_file(rules, path, **options)

    return verdict


def true_table(rules=RULES, positions=POSITIONS):
    game = solve_game(rules, TricetPosition(max(positions)))
    return {lives: list(game.at(TricetPosition(lives)).win) for lives in positions}


def rows(table):
    return [
        " ".join(map(str, lives)) + "," + " ".join(f"{chance:.12f}" for chance in win)
        for lives, win in table.items()
    ]


def slipped(lives, slip):
    table = true_table()
    table[lives] = [chance + by for chance, by in zip(table[lives], slip, strict=True)]
    return table


def test_a_fraction_is_judged_exactly(verify):
    # A 5 passes the turn on, and a steal misses 5 times in 6: 6p = (1 − p) + (1 − 5p/6).
    right = verify(["1 1,12/47"])
    assert right.ok and right.notes == []
    assert not verify([f"1 1,{12 * 10**20 + 1}/{47 * 10**20}"]).ok


def test_fractions_that_were_only_compared_in_floating_point_are_said_to_be(verify):
    note = "Fractions were compared in floating point: the game is too large for more."
    assert verify(["1 1 1,1/3", "1 1 1 1,1/4"]).notes.count(note) == 1
    assert verify(rows(true_table())).notes == []


def test_every_wrong_chance_of_a_duel_is_set_against_the_true_one(verify):
    faults = verify(["1 1,0.26 0.70", "1 1,0.30"]).faults
    assert [fault.message for fault in faults] == [
        "Player 2's chance is 0.7447, not 0.70.",  # 35/47
        "The mover's chance is 0.2553, not 0.30.",
    ]


def test_a_row_has_the_movers_chance_or_everyones(verify):
    with pytest.raises(InputError, match="2 chances for 3 players"):
        verify(["1 1 1,0.5 0.5"])


def test_win_chances_take_no_other_objective(verify):
    with pytest.raises(InputError, match="no other objective"):
        verify(["1 1,0.26"], objective="sum")


def test_the_chance_of_a_chase_is_set_against_the_true_one(verify):
    # The last player must beat 1 with one die: a 3 wins, and a 1 shares the win three ways.
    header = "to_beat,shared_by,to_come,win"
    (fault,) = verify(["1,2,0,0.30"], Threes(dice=1), header).faults
    assert fault.message == "The mover's chance is 0.2222, not 0.30."


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ((1e-3, -1e-3, 0), "Player 1's chance is at most"),
        ((-1e-3, 1e-3, 0), "Player 1's chance is at least"),
        ((0, 1e-3, -1e-3), "Player 2's chance is at most"),
        ((0, -1e-3, 1e-3), "Player 2's chance is at least"),
    ],
)
def test_a_chance_that_does_not_follow_from_the_table_is_bounded_by_it(verify, slip, words):
    (fault,) = verify(rows(slipped((2, 2, 1), slip))).faults
    assert fault.line == POSITIONS.index((2, 2, 1)) + 2 and fault.message.startswith(words)


def test_a_table_may_miss_by_less_than_a_billionth_and_is_told_by_how_much(verify):
    verdict = verify(rows(slipped((2, 2, 1), (5e-10, -5e-10, 0))))
    assert verdict.ok and "1 rows differ, by up to 5e-10," in verdict.notes[0]


@pytest.mark.parametrize("chances", ["0.30 0.30 0.30", "0.37 0.37 0.37"])
def test_chances_must_add_up_to_1_even_where_nothing_else_is_known(verify, chances):
    (fault,) = verify([f"9 9 9,{chances}"]).faults
    assert fault.message == "The chances do not add up to 1."


def test_the_movers_chance_alone_need_not_add_up(verify):
    verdict = verify([*rows(true_table()), "9 9 9,0.40"])
    assert verdict.ok and "could not be judged: 1," in verdict.notes[0]


def test_faults_come_in_the_order_of_the_lines(verify):
    verdict = verify(["9 9 9,0.30 0.30 0.30", "8 8 8,0.30 0.30 0.30"])
    assert [fault.line for fault in verdict.faults] == [2, 3]


@pytest.mark.parametrize(("count", "ok"), [(9, True), (10, False)])
def test_ten_rows_that_cannot_be_judged_but_match_other_rules_are_a_fault(verify, count, ok):
    far_apart = [(lives, lives, lives) for lives in range(3, 3 + count)]
    theirs = true_table(Tricet(dice=1, charge_excess=True), far_apart)
    # A row that is right under any rules, so that something can be checked.
    assert verify([*rows(theirs), "12 1,1.0"]).ok == ok


def test_ten_rows_that_cannot_be_judged_and_match_no_rules_are_no_fault(verify):
    guesses = [f"{lives} {lives} {lives},0.30 0.30 0.40" for lives in range(3, 13)]
    verdict = verify([*guesses, "1 1,0.26"])
    assert verdict.ok and "could not be judged: 10," in verdict.notes[0]


def test_rows_that_cannot_be_judged_add_no_fault_to_one_that_is_certain(verify):
    # Under the other rules this table is right, but only its duel can show that ours differ.
    other = Tricet(dice=1, charge_excess=True)
    far_apart = true_table(other, [(lives, lives, lives) for lives in range(3, 13)])
    verdict = verify([*rows(far_apart), *rows(true_table(other, [(2, 2)]))])
    assert {fault.line for fault in verdict.faults} == {12}


@pytest.mark.parametrize("lives", [(1, 1, 1), (1, 2, 1)])
def test_a_slip_is_not_laid_to_the_right_rows_that_lead_to_it(verify, lives):
    faults = verify(rows(slipped(lives, (1e-2, -1e-2, 0)))).faults
    assert [fault.line for fault in faults] == [POSITIONS.index(lives) + 2]


def test_a_row_that_cannot_be_judged_casts_no_doubt_on_the_right_rows_that_lead_to_it(verify):
    table = true_table()
    first, second, third = table[1, 2, 2]
    partial = {lives: win for lives, win in table.items() if lives not in [(2, 2, 1), (2, 1, 1)]}
    verdict = verify(rows(partial | {(1, 2, 2): [first, second + 1e-3, third - 1e-3]}))
    assert verdict.ok and "could not be judged: 1," in verdict.notes[0]


def test_other_rules_are_named_only_if_every_row_fits_them(verify):
    theirs = rows(true_table(Tricet(dice=1, charge_excess=True), [(1, 1), (2, 2)]))
    assert verify(theirs).fits == ["--charge-excess"]
    assert verify([*theirs, "2 1,0.010"]).fits == []

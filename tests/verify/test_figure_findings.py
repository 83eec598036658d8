"""Claims, samples of turns and tables of values, for games of one die or two."""

import pytest

from solver import InputError, Threes, Tricet, verify_file

ONE_DIE = Tricet(dice=1)  # each total has the chance 1/6, and so has a hit


@pytest.fixture
def verify(tmp_path):
    def verdict(*lines, rules=ONE_DIE, **options):
        (path := tmp_path / "figures.csv").write_text("\n".join(lines))
        return verify_file(rules, path, **options)

    return verdict


def messages(verdict):
    return [fault.message for fault in verdict.faults]


def counted(counts):
    return ["total,count", *(f"{total},{count}" for total, count in enumerate(counts, 1))]


def one_by_one(counts):
    return ["total", *(str(total) for total, count in enumerate(counts, 1) for _ in range(count))]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["total,hits,count", "1,1,1"], "has both columns"),
        (["total,count", "1001,1"], "1001 is not 0 to 1000"),
        (["total,count", "-1,1"], "-1 is not 0 to 1000"),
        (["total,count", "4+,1", "5,1"], "line 2: only the highest row"),
        (["total,count", "4+,1", "5+,1"], "line 2: only the highest row"),
        (["total,count", "5+,1", "4+,1"], "line 3: only the highest row"),
    ],
)
def test_claims_that_make_no_sense_are_refused(verify, lines, cause):
    with pytest.raises(InputError, match=cause):
        verify(*lines)


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        ("total,probability", "2,0.20", "The chance of a total of 2 is 0.1667, not 0.20."),
        ("total,probability", "5+,0.20", "The chance of a total of 5+ is 0.3333, not 0.20."),
        ("total,probability", "2,1/5", "The chance of a total of 2 is 1/6, not 1/5."),
        ("total,probability", "2,16.5%", "The chance of a total of 2 is 16.667%, not 16.5%."),
        ("total,probability (%)", "2,16.5", "The chance of a total of 2 is 16.667%, not 16.5."),
        ("hits,probability", "1,0.20", "The chance of 1 hit is 0.1667, not 0.20."),
        ("hits,probability", "0,0.20", "The chance of 0 hits is 0.8333, not 0.20."),
    ],
)
def test_a_wrong_chance_is_put_right_in_its_own_form_with_two_more_digits(
    verify, header, row, message
):
    assert messages(verify(header, row)) == [message]


@pytest.mark.parametrize(("cell", "ok"), [("17", True), ("16", False), ("16.7%", True)])
def test_a_column_in_per_cent_is_judged_to_its_digits(verify, cell, ok):
    assert verify("total,probability (%)", f"2,{cell}").ok == ok


def test_a_fraction_in_the_column_does_not_make_a_bare_number_exact(verify):
    assert verify("total,probability (%)", "1,50/3", "2,17").ok


def test_chances_that_add_up_to_100_are_read_as_per_cent(verify):
    verdict = verify("hits,probability", "0,83.3", "1,16.7")
    assert verdict.ok and "read as per cent" in verdict.notes[1]


def test_counts_that_fit_say_what_could_go_unseen(verify):
    verdict = verify(*counted([1000] * 6))
    assert verdict.ok and verdict.checked == 6
    assert verdict.notes[-1].startswith("With 6,000 trials, a chance could be off by 0.02")


@pytest.mark.parametrize("written", [counted, one_by_one])
def test_every_count_that_is_far_off_is_named(verify, written):
    first, second = messages(verify(*written([1000, 1000, 1200, 800, 1000, 1000])))
    assert "a total of 3 came up 1,200 times, too far from the 1,000.0" in first
    assert "a total of 4 came up 800 times" in second


@pytest.mark.parametrize("written", [counted, one_by_one])
def test_a_drift_that_no_single_count_shows_is_named_once(verify, written):
    # A count may stray by about 145, and the sum of two by about 185.
    said = messages(verify(*written([1100, 1100, 1100, 900, 900, 900])))
    (drift,) = (message for message in said if "came up" in message)
    assert "a total of 1-2 came up 2,200 times, too far from the 2,000.0" in drift


@pytest.mark.parametrize(("more", "ok"), [(144, True), (152, False)])
def test_the_counts_of_turns_get_half_of_the_false_alarms(verify, more, ok):
    """Nine two-sided tests share 1 in 20,000, so n·KL may be 12.8. Here it is 12.0 and 13.3."""
    less = more // 4
    counts = [1000, 1000 - less, 1000 + more, 1000 - 2 * less, 1000 - less, 1000]
    assert verify(*one_by_one(counts)).ok == ok


@pytest.mark.parametrize("total", [1, 6])
def test_one_turn_may_have_any_total_and_shows_nothing(verify, total):
    verdict = verify("total", str(total))
    mean, spread = verdict.notes
    assert verdict.ok and "3.50. With this many turns, any mean from 1.00 to 6.00 passes" in mean
    assert spread == "These are too few turns to test how the totals are spread."


def test_three_totals_in_order_are_turns_but_four_are_taken_for_claims(verify):
    assert verify("total,remark", "1,a", "2,b", "3,c").kind == "turns"
    with pytest.raises(InputError, match="lists each total once"):
        verify("total,remark", "1,a", "2,b", "3,c", "4,d")


def test_a_value_without_a_bank_is_that_of_the_dice_in_hand(verify):
    # Two dice make 7, and the lower gains 2.5, 1.5 or 0.5 by a new roll in 11, 9 and 7 cases of 36.
    verdict = verify("dice,value", "1,3.5", "2,593/72", rules=Tricet(dice=2), objective="sum")
    assert verdict.ok and verdict.checked == 2


def test_dice_kept_say_how_many_are_left_unless_a_column_does(verify):
    # A last die of Threes Away scores 3 on average.
    assert verify("kept,value", "4,3.000", rules=Threes()).ok
    assert verify("dice,kept,value", "1,0,3.000", rules=Threes()).ok


def test_values_of_states_that_cannot_occur_are_pointed_out(verify):
    verdict = verify("dice,value", "1,3", "9,3", rules=Threes())
    assert verdict.checked == 1
    assert "states cannot occur: 1, the first at line 3." in verdict.notes[0]


def test_a_fraction_that_misses_a_floating_value_is_put_right_in_decimals(verify):
    (message,) = messages(verify("lives,win", "1 1,1/2", "61 1,1.0"))
    assert message == "The mover's chance is 0.25531914893617, not 1/2."  # 12/47

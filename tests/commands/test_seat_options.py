"""`--seats` and `--against`, as a player meets them."""

import shlex

import pytest

TABLE = "tricet --dice 2 --variant spite --lives 4,5,3"


def test_against_is_short_for_a_mover_who_replies(solve):
    long = "--seats reply,obvious:leader,obvious:leader"
    assert solve(f"{TABLE} --against obvious:leader").out == solve(f"{TABLE} {long}").out
    chase = solve.json("threes --dice 2 --scores 2,0,0 --seat 2 --against score")
    assert chase["seats"] == ["score", "reply", "score"]
    assert "seats" not in solve.json(TABLE)


def test_the_report_names_the_ways_and_what_replying_gains(solve):
    line = f"{TABLE} --seats sum,reply,obvious:leader"
    report = solve.json(line)
    alike = solve.json(f"{TABLE} --seats sum,obvious:leader,obvious:leader")
    assert report["like_the_others"]["win"] == alike["win"][1] and "like_the_others" not in alike
    gain = 100 * (report["win"][1]["approx"] - alike["win"][1]["approx"])
    words = solve(line).words
    assert "Ways of playing, by player: 1 sum; 2 reply; 3 obvious:leader." in words
    assert f"Player 2 gains {gain:.1f} percentage points by replying" in words
    assert "nearly equal victims" not in words and "If you roll" not in words
    assert "Způsoby hry" in solve(f"{line} --lang cs").words


@pytest.mark.parametrize("seats", ["--against sum:leader", "--seats sum --estimate"])
def test_the_commands_that_a_report_suggests_work(solve, seats):
    suggested = solve(f"{TABLE} {seats}").out.partition("\nNext\n")[2].splitlines()
    for line in suggested[:2]:
        assert solve("", *shlex.split(line, comments=True)[1:]).status == 0, line


def test_advice_and_tables_are_for_the_reply(solve):
    against = f"{TABLE} --against obvious:weakest"
    advice, table = solve.json(f"advise {against} 64"), solve.json(f"table {against}")
    (row,) = [row for row in table["rows"] if row["roll"] == [4, 6]]
    assert (
        advice["keeps"][0]["value"]
        == row["value"]
        != solve.json(f"advise {TABLE} 64")["keeps"][0]["value"]
    )
    assert advice["seats"] == table["seats"] == solve.json(against)["seats"]
    assert "2–3 obvious:weakest" in solve(f"advise {against} --total 11").words


def test_a_table_of_positions_has_the_same_player_to_move_in_every_row(solve):
    seats = "--dice 2 --seats obvious,reply,sum"
    for row in solve.json(f"table tricet {seats} --lives 2 --of positions")["rows"]:
        alone = solve.json(f"tricet {seats} --lives {','.join(map(str, row['lives']))}")["win"]
        assert [p["approx"] for p in row["win"]] == pytest.approx([p["approx"] for p in alone])


def test_a_fair_start_makes_up_for_skill(solve):
    weak, strong = solve.json("tricet --dice 2 --lives 5 --fair --seats random,reply")["position"][
        "lives"
    ]
    assert weak > strong + 2


def test_the_opening_die_under_a_rotating_starter(solve):
    line = "threes --dice 2 --starter rotates --seats obvious,reply --rounds"
    each = [solve.json(f"{line} {rounds}")["win"][1]["approx"] for rounds in range(1, 7)]
    assert solve.json(f"{line} die")["win"][1]["approx"] == pytest.approx(sum(each) / 6)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tricet --seats win,obvious", "only simulate takes the seat win"),
        ("tricet --against bot", "only simulate takes the seat bot"),
        ("tricet --seats reply", "at most one seat can reply"),
        ("tricet --against reply", "at most one seat can reply"),
        ("tricet --against sum,margin", "one way"),
        ("tricet --against sum --seats sum", "only one of them"),
        ("tricet --against ''", "empty"),
        ("tricet --seats sum,sum --lives 3,3,3", "3 players, but the seats list 2"),
        ("tricet --seats sum,sum --players 3", "3 players, but the seats list 2"),
        ("tricet --against clever", "not 'clever'"),
        ("tricet --against sum:leader", "variant spite"),
        ("tricet --variant spite --seats reply:leader,sum", "picks its own victims"),
        ("tricet --against sum --objective safe", "excludes --objective safe"),
        ("tricet --against none.csv", "cannot read none.csv"),
        ("tricet --dice 2 --lives 2 --against random --exact", "not solved in fractions"),
        ("advise tricet 665321 --seats obvious,reply", "is for the player who replies"),
        ("table tricet --seats obvious", "is for the player who replies"),
        ("simulate tricet --seats reply,win", "that of win cannot be"),
        ("simulate tricet --seats reply", "at most one seat can reply"),
    ],
)
def test_refusals_name_the_cause(solve, line, cause):
    assert cause in solve.refuses(line)


def test_a_seats_table_is_never_written_over(solve):
    solve("table tricet --dice 2 -o keeps.csv")
    assert "would replace" in solve.refuses(
        "table tricet --dice 2 --against keeps.csv -o keeps.csv"
    )


def test_the_baseline_is_how_most_of_the_others_really_play(solve):
    line = "tricet --dice 2 --lives 3 --variant spite --seats reply,random,obvious:next,obvious"
    assert solve.json(line)["like_the_others"]["way"] == "obvious:next"
    assert "playing obvious:next instead would win" in solve(line).words


def test_no_advice_is_suggested_while_another_player_replies(solve):
    assert "solve advise" not in solve(f"{TABLE} --seats sum,reply,obvious:leader").out


def test_victims_are_about_equal_where_a_replys_error_cannot_be_measured(solve):
    line = "advise tricet --total 11 --dice 2 --lives 60,61,60 --variant spite --estimate"
    assert "About equal" in solve(f"{line} --against obvious:leader").words


def test_a_game_too_long_to_follow_has_chances_and_no_outcomes(solve):
    line = "tricet --dice 2 --on 2-9:me:+1 --lives 5,5 --heal-cap 20 --against safe"
    report = solve.json(line)
    assert report["outcomes"] is None and report["mean_turns"]["approx"] > 1e6
    assert "nearly a stand-off" in solve(line).words and solve(f"{line} -o p.svg").status == 0


def test_a_sheet_takes_a_table_size_under_a_low_heal_cap(solve):
    rules = "tricet --dice 2 --variant healing --heal-cap 4 --players 3"
    assert solve(f"sheet {rules} --card").status == 0
    assert "give fewer --lives" in solve.refuses(rules)

"""`run --given`."""

import pytest
from exploring import run_here


@pytest.mark.parametrize(
    "fact, cause",
    [
        ("knowlege:knots=3", "Did you mean 'knowledge'"),
        ("knowledge:knot=3", "Did you mean 'knots'"),
        ("knowledge:knots=300", "<= 100"),
        ("knowledge:knots@nobody=3", "nobody"),
        ("knowledge:knots", "KIND:ID=VALUE"),
        ('job=["sailor",9]', "rank 9"),
        ("variable:key=1", "@MOD"),
    ],
)
def test_a_wrong_given_names_its_cause(table, fact, cause):
    ran = run_here(["tutelage", "run", "-e", "print(1)", "--mods", str(table.mods), "--given", fact])
    assert ran.status == 1 and cause in ran.err and not ran.out


def test_a_given_start_is_never_saved(table):
    table.cli("run", "-e", "print(1)", "--given", "hour=9", "--save", table.save, status=2)
    assert not table.save.exists()

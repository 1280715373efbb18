from catalog.formats.curation import ResultEntry
from catalog.text.amounts import figure, result_in_words, verdict


def change(value, unit="%", **fields):
    return ResultEntry(value=value, unit=unit, type="change", **fields)


def test_digits_stay_as_written_unless_the_number_has_changed():
    assert figure(ResultEntry(value=2, written="2.00")) == "2.00"
    assert figure(ResultEntry(value=1.5, high=3, unit="x", written="1.50x to 3.0x")) == "1.50–3.0×"
    assert figure(ResultEntry(value=1200.5, written="1,200.50")) == "1,200.50"
    assert figure(ResultEntry(value=2.5, written="2.00")) == "2.5"
    assert figure(ResultEntry(value=-0.3, written="-0.30")) == "-0.30"


def test_a_change_shows_its_direction():
    cases = {
        "+2.5% accuracy": change(2.5, metric="accuracy", direction="up"),
        "−4 to −9 points": change(4, "points", high=9, direction="down"),
        "−7%": change(7, written="-7%"),
        "−8%": change(-8),
        "+6%": change(6, written="-6%", direction="up"),
        "3× lower memory": change(3, "x", metric="memory", direction="down"),
        "2× higher throughput": change(2, "x", metric="throughput", direction="up"),
        "1.85× speed-up": change(1.85, "x", metric="speed-up"),
        "4× speedup": change(4, "x", metric="speedup", direction="up"),
        "5% change in recall": change(5, metric="recall"),
        "71% recall": ResultEntry(value=71, unit="%", metric="recall", direction="up"),
    }
    assert [result_in_words(each, []) for each in cases.values()] == list(cases)


def test_a_fall_is_good_only_where_less_is_better():
    fall = change(3, direction="down")
    assert [verdict(fall, sense) for sense in (True, False, None)] == ["worse", "better", ""]
    assert verdict(change(3), True) == ""

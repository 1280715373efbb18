from catalog.text.result_settings import resolution_in_quote, setting_of


def test_a_setting_has_one_spelling_and_is_no_part_of_the_metric():
    ways = [("1-step FID", ""), ("one-step FID", ""), ("FID", "1-NFE"), ("FID", "with a single function evaluation")]
    assert {setting_of(*way) for way in ways} == {("FID", "1 step", 0)}
    assert setting_of("zero-shot accuracy", "with a 7B model") == ("accuracy", "0-shot, with a 7B model", 0)
    assert setting_of("FID", "at 512×512 with only 8 NFEs") == ("FID", "8 steps", 512)
    assert setting_of("step accuracy", "after 300 training steps") == ("step accuracy", "after 300 training steps", 0)


def test_each_number_gets_its_own_resolution():
    def sides(quote, benchmark="Kerbs"):
        return [resolution_in_quote(quote, quote.index(number), benchmark) for number in ("3.1", "4.2")]

    assert sides("We reach 3.1 at 256×256 and 4.2 at 512 px.") == [256, 512]
    assert sides("At 256x256 we reach 3.1, and at 512x512 4.2.") == [256, 512]
    assert sides("We reach 3.1 and 4.2 at 128×128 and 256×256.") == [128, 256]
    assert sides("On Kerbs 256 we go from 4.2 to 3.1 with 512 tokens.") == [256, 256]
    assert sides("We reach 3.1 on Kerbs and 4.2 on FaceHQ 512×512.")[0] == 0

"""How pages are cut into passages, and which are found."""

import unicodedata

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from rejoinder.knowledge.parsing.chunking import MAX_PASSAGE_CHARS, split
from rejoinder.knowledge.tool import search_tool

MARKDOWN = """---
title: "Birds"
secret_key: hidden
---
A bird is here.

## The `grey` [parrot](x.md) ##

```sh
# not a heading, bird
```

<!-- hidden -->

<script>
hidden()
</script>

Magpies
-------

Another bird.
"""
HTML = """<!doctype html><title>Birds &amp; co</title><style>p { hidden: 1 }</style>
<nav><a>hidden</a><svg><title>hidden</title></svg></nav>
<script>document.write("<h2>hidden</h2>")</script><!-- hidden -->
<h2 id="grey">Grey <em>parrot</em><a href="#grey">¶</a></h2>
<p>A   b<b>i</b>rd&nbsp;that
talks.<table><tr><td>wing<td>tail</table><pre>  two
  lines</pre>"""


def test_markdown_is_cut_at_its_real_headings(index_files):
    search = index_files({"a.md": MARKDOWN})

    assert {each.title: each.text for each in search("bird")} == {
        "Birds": "A bird is here.",
        "Birds: The grey parrot": "```sh\n# not a heading, bird\n```",
        "Birds: Magpies": "Another bird.",
    }
    assert search("hidden") == []


@pytest.mark.parametrize("opening", ["\n---\n", "---\n\n", "---\n# a comment\n"])
def test_front_matter_is_left_out_however_it_opens(index_files, opening):
    search = index_files({"a.md": f"{opening}title: Birds\nowner: hidden\n---\nA bird."})

    assert [(each.title, each.text) for each in search("bird hidden")] == [("Birds", "A bird.")]


def test_a_repeated_heading_and_one_that_names_its_anchor_link_to_their_own_place(index_files):
    page = "## Food\nbird 1\n## Food\nbird 2\n## Food {#seeds}\nbird 3"

    found = index_files({"a.md": page}, "https://a.example")("bird")

    assert {each.title for each in found} == {"Food"}
    assert {each.text: each.url.partition("#")[2] for each in found} == {
        "bird 1": "food",
        "bird 2": "food-1",
        "bird 3": "seeds",
    }


def test_html_gives_only_what_a_reader_sees(index_files):
    search = index_files({"a.html": HTML}, "https://a.example")

    (found,) = search("wing")

    assert (found.title, found.url) == ("Birds & co: Grey parrot", "https://a.example/a.html#grey")
    assert " ".join(found.text.split()).startswith("A bird that talks. | wing | tail |")
    assert found.text.endswith("```\n  two\n  lines\n```")
    assert search("hidden") == []


def test_a_passage_is_found_and_named_by_every_heading_above_it(index_files):
    page = "# Products\n## Kettle\n### Warranty\nTwo years.\n## Toaster\n### Warranty\nFive years."
    search = index_files({"a.md": page})

    assert search("toaster warranty")[0].title == "Products: Toaster: Warranty"
    assert [each.text for each in search("toaster")] == ["Five years."]


@pytest.mark.parametrize(
    ("opening", "line", "closing"),
    [
        ("Prices:\n\n| Item | Price |\n|---|---|\n", "| thing | 5 |\n", ""),
        ("These cannot be returned:\n\n", "- thing\n", ""),
        ("```sh\n", "echo thing\n", "```"),
    ],
)
def test_each_part_of_a_long_table_list_or_code_block_can_be_read_alone(
    index_files, opening, line, closing
):
    found = index_files({"a.md": opening + line * 600 + closing})("thing")

    assert len(found) > 1
    assert sum(each.text.count("thing") for each in found) == 600
    for each in found:
        assert each.text.startswith(opening + line)
        assert each.text.endswith(closing or line.strip())
        assert len(each.text) <= MAX_PASSAGE_CHARS


def test_a_table_keeps_its_columns_despite_empty_and_merged_cells(index_files):
    page = """<table><tr><th>Feature<th>Free<th>Team
    <tr><td>Backups<td><td><img alt="yes"><tr><td>Help<td colspan="2"><p>mail<p>chat</table>"""

    (found,) = index_files({"a.html": page})("backups")

    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in found.text.splitlines()]
    assert rows[0] == ["Feature", "Free", "Team"]
    assert rows[2:] == [["Backups", "", "yes"], ["Help", "mail chat", "mail chat"]]


def test_a_match_in_a_heading_comes_first(index_files):
    page = "## Shipping\nNo refund of postage.\n## Refunds\nWithin thirty days of the order."
    search = index_files({"a.md": page, **{f"{n}.txt": "Other things." for n in range(5)}})

    assert [each.title for each in search("How do I get a refund?")] == ["Refunds", "Shipping"]


LANGUAGES = {
    "returning": "Returns are free.",
    "STRASSE": "Die Straße ist lang.",
    "ecole": unicodedata.normalize("NFD", "Une école."),
    "Lieferung": "⚠️Liefe\u00adrung",
    "Возврат": "Бесплатный возврат.",
    "退货政策是什么？": "我们的退货期限为三十天。",  # noqa: RUF001
    "猫": "黑猫很可爱。",
    "パスワードを忘れた": "設定画面でﾊﾟｽﾜｰﾄﾞを変更できます。",
    "iphone": "新型iPhone発売",
    "คืนสินค้า": "ลูกค้าสามารถคืนสินค้าได้",
    "환불": "환불은 무료입니다.",
    "वापसी": "सामान की वापसी मुफ़्त है।",
    "max_steps": "Set max_steps.",
    "the who": "The Who",
}


def test_words_are_found_in_any_script_and_spelling(index_files):
    search = index_files({f"{n}.txt": text for n, text in enumerate(LANGUAGES.values())})

    for question, text in LANGUAGES.items():
        assert [each.text for each in search(question)] == [text]


OTHER_FORMS_AND_SLIPS = {
    "Rechnung": "Ihre Rechnungen finden Sie im Kundenkonto.",
    "bestelling": "Al uw bestellingen staan in uw account.",
    "rembourser": "Vous serez remboursé sous quinze jours.",
    "devolucion": "Las devoluciones son gratuitas.",
    "spedizione": "Le spedizioni partono ogni giorno.",
    "доставка": "Стоимость доставки зависит от веса.",
    "faktura": "Alla fakturor skickas med e-post till dig i slutet av varje månad.",
    "how do i retrun an itme": "To return an item, print a label.",
    "pasword": "Reset the password.",
    "CD1234": "The CD-1234 is sold out.",
    "xk-77": "The XK77 is new.",
    "wifi": "Join the Wi-Fi.",
}


def test_a_word_is_found_by_its_other_forms_and_despite_a_slip(index_files):
    search = index_files({f"{n}.txt": t for n, t in enumerate(OTHER_FORMS_AND_SLIPS.values())})

    for question, text in OTHER_FORMS_AND_SLIPS.items():
        assert [each.text for each in search(question)] == [text]


def test_a_known_word_or_a_number_is_not_corrected(index_files):
    search = index_files({"a.txt": "trial 48213", "b.txt": "trail"})

    assert [each.text for each in search("trail")] == ["trail"]
    assert search("48231") == []


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(max_size=20))
@example('" NOT')
@example("text: NEAR( ^ * - \0 \ud800 _ \u0301 AND")
def test_a_question_is_never_read_as_query_syntax(index_files, noise):
    assert len(index_files({"a.txt": "parrot"})(f"{noise} parrot {noise}")) == 1


@given(st.lists(st.tuples(st.sampled_from(["a", "語。", "b ", "c\n", "\n"]), st.integers(1, 3000))))
def test_passages_are_bounded_and_lose_nothing(runs):
    text = "".join(chunk * count for chunk, count in runs[:6])

    cut = list(split(text, MAX_PASSAGE_CHARS))

    assert all(0 < len(each) <= MAX_PASSAGE_CHARS for each in cut)
    assert "".join("".join(cut).split()) == "".join(text.split())


@pytest.mark.parametrize("question", ["", "???", "zebra"])
def test_nothing_is_found_for_what_is_not_there(index_files, question):
    assert index_files({"a.txt": "parrot"})(question) == []


def test_a_result_that_a_hook_has_replaced_is_not_counted_as_passages():
    summary = search_tool(None, ()).public_summary
    assert (summary([{}, {}]), summary("[redacted]")) == ("Found 2 passages", "Searched")

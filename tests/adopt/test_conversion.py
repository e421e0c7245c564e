from html import escape

import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from estate.adopt.conversion import convert
from estate.adopt.old_site import parse
from estate.adopt.tidying import ids_in
from estate.adopt.wordpress.unrendered import render

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH


def converted(html):
    return convert(html, str, str)


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<p>a<br>- b</p><p>1<span>. c</span></p>", "a\\\n\\- b\n\n1\\. c"),
        ("<p><b>Note: </b>this</p>", "**Note:** this"),
        ("<p><b>Note:</b>this</p>", "**Note:**<!---->this"),
        (
            "<ol start=3><li>a</li><ul><li>b</li></ul><li><p>c<p>d</ol>",
            "3. a\n   - b\n4. c\n\n   d",
        ),
        ("<a name=up></a><h2>Up</h2>", "## Up {#up}"),
        ("<h2><span id=A_b></span>A</h2><p id=c>b", '## A {#A_b}\n\n<a id="c"></a>b'),
        ("<pre><code class=language-md>```\n*a*</code></pre>", "````md\n```\n*a*\n````"),
        ("<p>m<sup>2</sup> <a href='/a b(1)'>x</a>", "m² [x](/a%20b%281%29)"),
        ("<font><h2>A</h2>b</font>", "## A\n\nb"),
        ("<p><embed src=/a.pdf>after", "[/a.pdf](/a.pdf)after"),
        (
            "<table><tr><td rowspan=2>a|<td>b<tr><td>c<br>d</table>",
            "| | |\n| --- | --- |\n| a\\| | b |\n|  | c<br>d |",
        ),
    ],
)
def test_html_becomes_the_markdown_that_a_person_would_write(html, markdown):
    assert converted(html).body == f"{markdown}\n"


def test_what_an_article_cannot_hold_is_named():
    body, _, _, losses = converted(
        "<script>go()</script><form><input></form><iframe src='https://example.org/v'></iframe>"
    )
    assert "go()" not in body and "(https://example.org/v)" in body
    assert losses == [
        "a <script> element was left out",
        "a <form> element was left out",
        "an embedded <iframe> became a link to https://example.org/v",
    ]


def test_a_classic_post_gets_its_paragraphs_and_loses_only_real_shortcodes():
    html, losses = render('One [sic]\ntwo\n\n[box a="1"]Three[/box]<pre>[x y=1]\n\n.</pre>')
    assert converted(html).body == "One \\[sic\\]\\\ntwo\n\nThree\n\n```\n[x y=1]\n\n.\n```\n"
    assert losses == ['the shortcode [box a="1"] was left out']


def _wrapped(tags, inner):
    def spell(tag, name, parts):
        return f"<{tag}{f' id={name}' * bool(name)}>{''.join(parts)}</{tag.split()[0]}>"

    names = st.sampled_from(["", "", "a", "B", "c-1"])
    return st.builds(spell, st.sampled_from(tags), names, st.lists(inner, min_size=1, max_size=3))


_words = st.text("ab1 *_`[]()<>#-+=.!|~&;\\{}:é日“", min_size=1, max_size=5).map(escape)
_inline = ["b", "i", "s", "code", "span", "a href=/x"]
_phrases = st.recursive(_words | st.just("<br>"), lambda x: _wrapped(_inline, x), max_leaves=5)
_blocks = st.recursive(
    _wrapped(["p", "h2", "pre"], _phrases)
    | _wrapped(["table"], _wrapped(["tr"], _wrapped(["td", "th"], _phrases))),
    lambda x: (
        _wrapped(["blockquote", "div"], x) | _wrapped(["ul", "ol"], _wrapped(["li"], x | _phrases))
    ),
    max_leaves=4,
)


@settings(max_examples=150)
@given(_blocks)
def test_every_character_and_every_id_is_carried_over(html):
    body, sections, marks, _ = converted(html)
    shown = parse(
        pyromark.html(body, options=_OPTIONS | pyromark.Options.ENABLE_HEADING_ATTRIBUTES)
    )
    assert "".join(shown.text_content().split()) == "".join(parse(html).text_content().split())
    assert set(ids_in(shown)) == {*sections, *marks} == set(ids_in(parse(html)))

import json

import pytest


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("RT @ann_1: ask @Bob.smith@example.org.", "RT @user: ask @user."),
        (".@99ann and /u/bob-2 take 5 mg/u/day @8pm", ".@user and u/user take 5 mg/u/day @8pm"),
        ("See https://example.org/@ann/1 (or twitter.com/ann)", "See [link] (or [link])"),
        ("Write to ann@example.org. Yours, Ann_B", "Write to [address]. Yours, user"),
        ("10 U/kg, then 5 u/day, says u/day_one", "10 U/kg, then 5 u/day, says u/user"),
        ("Fe3O4@SiO2 and IL-6, 5 mg @ night", "Fe3O4@SiO2 and IL-6, 5 mg @ night"),
    ],
)
@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_no_user_name_stays_in_the_text(read, form, text, kept):
    content = {
        "csv": f'id,author,title\np1,ann_b,"{text}"',
        "jsonl": json.dumps({"id": "p1", "author": "ann_b", "title": text}),
    }
    (post,) = read(content[form], layer="social")
    assert (post.id, post.title, post.text) == ("p1", kept, kept)


def test_no_user_name_stays_in_an_id_and_ids_stay_apart(read):
    ids = "ann-1", "ann-2", "@bob/1", "https://example.org/bob/status/1"
    posts = read("id,username,text\n" + "".join(f"{id},Ann,Ouch\n" for id in ids))
    assert len({post.id for post in posts}) == 4
    assert "ann" not in repr(posts) and "bob" not in repr(posts)


def test_an_author_named_for_a_disease_does_not_erase_it(read):
    assert read("user,id,text\nMigraine,1,Migraine again")[0].text == "Migraine again"


def test_a_text_that_is_no_post_is_unchanged(read):
    assert read('{"author": "Li", "text": "Ask @li"}')[0].text == "Ask @li"


def test_any_format_loses_its_handles_in_the_social_layer(read):
    assert read("Ask @li", layer="social")[0].text == "Ask @user"


def test_ids_that_a_spreadsheet_rounded_merge_no_posts(read):
    first, second = read("id,text\n1.2E+18,A\n1.2E+18,B\n")
    assert first.id != second.id


REDDIT = {"id": "1", "author": "ann", "created_utc": 1420070400.0, "selftext": "A &amp; u/bob"}
TWEET = {"id_str": "1", "created_at": "Thu Jan 01 12:00:00 +0000 2015", "full_text": "A &amp; @bob"}
TOOT = {
    "id": "1",
    "created_at": "2015-01-01T00:00:00Z",
    "account": {"acct": "ann"},
    "content": '<p>A &amp;</p><p><a href="https://example.org/@bob">@<span>bob</span></a></p>',
}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(REDDIT),
        json.dumps({"kind": "Listing", "data": {"children": [{"kind": "t3", "data": REDDIT}]}}),
        "window.YTD.tweets.part0 = " + json.dumps([{"tweet": TWEET}], indent=2),
        json.dumps([TOOT]),
    ],
)
def test_platforms_own_exports(read, content):
    (post,) = read(content)
    assert (post.id, post.year) == ("1", 2015)
    assert post.text in ("A & @user", "A & u/user")

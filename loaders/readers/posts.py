"""Posts from social media, as their platforms export them, and without anyone's user name."""

import html
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from kg.records import Document
from loaders.records import inline_sections, text_id

LAYER = "social"

# Keys and headers, in lower case without punctuation. Papers have authors too, but not the rest.
_USERS = {"user", "username", "screenname", "handle", "account", "acct", "userscreenname"}
_AUTHORS = _USERS | {"author", "authorname", "displayname"}
_SIGNS = _USERS | {"subreddit", "selftext", "createdutc", "tweet", "tweetid", "postid", "idstr"}

# In "10 U/kg", U is a unit.
_PER = r"[mdµμu]l|[kmµμu]g|m2|m?mol|min|hr|hour|day|week|wk|dose|lit(?:er|re)"
# A link's path, and even its host, may be a user's name.
_NAMES = (
    (
        r"(?:https?://|www\.|(?<![\w.-])(?:[\w-]+\.)+(?:com|org|net|social|app|me)/)[^\s)\]]+",
        "[link]",
    ),
    (r"(?<![\w.+@-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}\b", "[address]"),
    (r"(?<![\w@])[@＠](?!\d+(?:[.:]\d+)?(?:[ap]m|mc?g|ml)?\b)\w(?:[\w.@-]*\w)?", "@user"),
    (rf"(?<![\w/])/?[uU](?:ser)?/(?!(?i:{_PER})(?![\w-]))[\w-]{{2,}}", "u/user"),
)


def is_post(keys: Iterable[str]) -> bool:
    return not _SIGNS.isdisjoint(keys)


def authors(fields: Iterable[tuple[str, object]]) -> list[str]:
    """The user names among a record's fields."""
    names: list[str] = []
    for key, value in fields:
        if key in _AUTHORS and isinstance(value, Mapping):
            names += authors((str(k).replace("_", ""), v) for k, v in value.items())
        elif key in _AUTHORS and isinstance(value, str) and len(value := value.strip(" @")) > 2:
            names.append(value)
    return names


def anonymous(post: Document, authors: Iterable[str] = ()) -> Document:
    """The post without handles, links and addresses, nor its `authors` in its text or id."""
    authors = list(authors)
    # A name that is one plain word, such as "Migraine", is more likely meant as that word.
    coined = [name for name in authors if not (name.isalpha() and name[1:].islower())]

    def cleaned(text: str) -> str:
        for pattern, stand_in in _NAMES:
            text = re.sub(pattern, stand_in, text)
        for name in coined:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "user", text, flags=re.IGNORECASE)
        return text

    text, id = cleaned(post.text), post.id
    if id == text_id(post.text):
        id = text_id(text)
    elif "@" in id or cleaned(id) != id or any(a.casefold() in id.casefold() for a in authors):
        id = text_id(id).replace("TEXT:", "POST:")
    sections = post.sections if text == post.text else inline_sections(text, text)
    return replace(post, id=id, text=text, title=cleaned(post.title), sections=sections)


def unwrapped(value: Any) -> Any:
    """What Reddit's listings and things, and the entries of a Twitter archive, hold."""
    if (
        isinstance(value, Mapping)
        and isinstance(data := value.get("data"), Mapping)
        and "kind" in value
    ):
        return data.get("children", data)
    if isinstance(value, Mapping) and isinstance(value.get("tweet"), Mapping):
        return value["tweet"]
    return value


def as_record(post: Mapping[str, Any]) -> dict[str, Any]:
    """A platform's fields under the keys of JSON Lines. A `text` of its own stays as it is."""

    def first(*keys: str) -> Any:
        return next((post[key] for key in keys if key in post), "")

    body = first("selftext", "fulltext", "body", "content", "tweet")
    if not isinstance(body, str) or body.strip() in ("[deleted]", "[removed]", ""):
        body = ""
    elif body.startswith("<p>"):  # Mastodon
        from lxml.html import fromstring

        body = fromstring(re.sub(r"</p>|<br\b", r" \g<0>", body)).text_content().strip()
    else:
        body = html.unescape(body)
    found = {"id": first("idstr", "id", "tweetid", "postid"), "abstract": body}
    return {**post, **{key: value for key, value in found.items() if value}}

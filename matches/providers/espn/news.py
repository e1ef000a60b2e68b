"""A league's headlines."""

from matches.data import Article
from matches.providers.vendor_json import Json

MOST_ARTICLES = 10


def read(reply: Json) -> tuple[Article, ...]:
    return tuple(
        Article(
            headline=article["headline"].text,
            summary=article["description"].text,
            published=article["published"].time,
            url=article["links.web.href"].link,
            image=article["images.0.url"].link,
        )
        for article in reply["articles"].require_list("articles")
        if article["headline"].text
    )[:MOST_ARTICLES]

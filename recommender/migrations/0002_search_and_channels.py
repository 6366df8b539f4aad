from typing import Any

from django.db import migrations

SEARCH_INDEX = {
    "sqlite": ["CREATE VIRTUAL TABLE recommender_search USING fts5(title, text, tokenize=ascii, detail=column)"],
    "postgresql": [
        "CREATE TABLE recommender_search (item_id bigint PRIMARY KEY, title tsvector, text tsvector)",
        "CREATE INDEX search_by_title ON recommender_search USING gin (title)",
        "CREATE INDEX search_by_text ON recommender_search USING gin (text)",
    ],
}


def set_up(apps: Any, editor: Any) -> None:
    for statement in SEARCH_INDEX[editor.connection.vendor]:
        editor.execute(statement)
    apps.get_model("recommender", "State").objects.create()
    for name, days in {"shopping": None, "websites": None, "news": 30, "novels": None}.items():
        apps.get_model("recommender", "Channel").objects.create(name=name, lifetime_days=days)


class Migration(migrations.Migration):
    dependencies = [("recommender", "0001_initial")]
    operations = [migrations.RunPython(set_up)]

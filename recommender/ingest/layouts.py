"""The layouts of well-known data sets, whose files have no header."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..errors import InvalidInput
from .options import Options

_GENRES = (
    "unknown,Action,Adventure,Animation,Children's,Comedy,Crime,Documentary,Drama,Fantasy,Film-Noir,Horror,Musical,"
    "Mystery,Romance,Sci-Fi,Thriller,War,Western"
)


@dataclass(frozen=True)
class Form:
    """One of a data set's files. The separator and the number of columns tell it from the others."""

    separators: tuple[str, ...]
    columns: str
    mapping: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    forms: Mapping[str, list[Form]]  # by table
    channel: str | None = None
    kinds: Mapping[str, str] = field(default_factory=dict)
    rating_scale: tuple[float, float] | None = None


_USUAL = (",", ";", "\t")
LAYOUTS = {
    "movielens": Layout(
        {
            "events": [Form((*_USUAL, "::"), "user_id,item_id,value,timestamp")],
            "items": [
                Form(
                    (*_USUAL, "|"),
                    f"item_id,title,published_at,video release,url,{_GENRES}",
                    {"categories": "+".join(_GENRES.split(",")[1:])},
                ),
                Form((*_USUAL, "::"), "item_id,title,categories"),
            ],
            "users": [
                Form((*_USUAL, "|"), "user_id,age,gender,occupation,zip code"),
                Form(("::",), "user_id,gender,age,occupation,zip code"),
            ],
        },
        channel="movies",
    ),
    "taobao": Layout(
        {"events": [Form(_USUAL, "user_id,item_id,category,kind,timestamp")]},
        kinds={"pv": "view", "fav": "favorite", "buy": "purchase"},
    ),
    "book-crossing": Layout({"events": [Form(_USUAL, "user_id,item_id,value")]}, rating_scale=(1, 10)),
}


def forms(table: str, options: Options) -> list[Form]:
    if options.layout is None:
        return []
    if options.layout not in LAYOUTS:
        raise InvalidInput(f"--layout takes {', '.join(LAYOUTS)}.")
    known = LAYOUTS[options.layout].forms
    if table not in known:
        raise InvalidInput(f"The {options.layout} layout is for {' and '.join(known)}, not {table}.")
    return known[table]


def applied(options: Options) -> Options:
    """With the layout's settings wherever the operator gave none."""
    if layout := LAYOUTS.get(options.layout or ""):
        scale = options.rating_scale or layout.rating_scale
        return replace(options, kinds={**layout.kinds, **options.kinds}, rating_scale=scale)
    return options

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.special import digamma

from recommender.engine import storage
from recommender.engine.data import Item, Kind, Query
from recommender.engine.topics import Topics, lda, model
from recommender.engine.topics.keywords import Keywords
from recommender.engine.topics.words import content_words
from tests.engine.tribes import THEMES, dataset, ratings

CHINESE = (
    ["演员", "角色", "导演", "电影", "剧情", "镜头", "票房", "观众"],
    ["米饭", "面条", "厨房", "蔬菜", "牛肉", "鸡蛋", "水果", "餐厅"],
)


def texts(themes=THEMES, glue=" and the ", count=60):
    random = np.random.default_rng(0)
    return [glue.join(random.choice(themes[number % 2], 6)) for number in range(count)]


def catalogue(descriptions):
    items = [Item(f"Item {number}", text) for number, text in enumerate(descriptions)]
    return dataset(ratings([], [], []), 2, items)


def viewed(*items, kind=Kind.VIEW):
    return Query(np.array(items), np.full(len(items), kind), np.full(len(items), np.nan), np.zeros(len(items)))


def test_english_keeps_the_lemmas_of_nouns_and_adjectives():
    words = content_words("The <b>Actors</b> quickly walked into the wonderful stories; they don't.")
    assert words == {("actors", "actor"), ("wonderful", "wonderful"), ("stories", "story")}


def test_chinese_is_cut_into_words_and_keeps_its_nouns():
    assert {word for word, _ in content_words("我们非常喜欢这部电影的演员")} == {"电影", "演员"}


def test_spellings_of_a_keyword_are_counted_together():
    keywords = Keywords.fit([*texts(), "guitars"])
    counts = keywords.count(["Guitars, a guitar and a zeppelin", ""]).toarray()
    assert counts[0, keywords.lemmas.index("guitar")] == counts.sum() == 2


def test_only_the_500_commonest_words_are_keywords():
    words = [f"zo{a}{b}{c}ment" for a in "bcdfghjklm" for b in "bcdfghjklm" for c in "bcdfghjk"]
    sample = [" ".join(words[start : start + 20]) for start in [*range(0, 800, 20)] * 2 + [*range(300, 800, 20)]]
    assert set(Keywords.fit(sample).lemmas) == set(words[300:])


def test_a_texts_topics_solve_the_variational_equations():
    words, counts = np.array([[8, 1], [3, 3], [1, 6]], np.float32), np.array([3, 1, 2], np.float32)
    found = lda.topic_counts(sparse.csr_array(counts[None]), words, rounds=100)[0]
    shares = np.exp(digamma(found + lda.TEXT_PRIOR) + digamma(words) - digamma(words.sum(axis=0)))
    assert found == pytest.approx(counts @ (shares / shares.sum(axis=1, keepdims=True)), abs=0.01)


@pytest.mark.parametrize(("themes", "glue"), [(THEMES, " and the "), (CHINESE, "和")])
def test_two_themes_fall_into_different_topics(themes, glue):
    topics = Topics.fit(catalogue(texts(themes, glue)))
    assert topics.items.sum(axis=1) == pytest.approx(1)
    assert (topics.items[::2] @ topics.items[1::2].T).max() < 0.1
    assert all(any(set(words[:4]) <= set(theme) for theme in themes) for words in topics.words)


def test_numbered_titles_make_no_topics():
    topics = Topics.fit(dataset(ratings([0], [1], [4]), 1, 50))
    assert (topics.items.shape, topics.words, topics.of_query(viewed(1, 99)).shape) == ((50, 0), (), (0,))
    assert Topics.fit(dataset(ratings([], [], []), 0, 0)).words == ()


def test_a_stored_model_mixes_the_known_items_that_a_user_took_to(tmp_path):
    storage.save(Topics.fit(catalogue(texts())), tmp_path / "topics")
    topics = storage.load(tmp_path / "topics")
    assert topics.of_query(viewed(0, 1, 999)) == pytest.approx(topics.items[:2].mean(axis=0))
    assert not topics.of_query(viewed(0, kind=Kind.DISLIKE)).any()
    assert not topics.of_query(Query()).any()


def test_reviews_count_for_their_item_and_writer_only_while_an_event_refers_to_them():
    rows = np.arange(60)
    data = dataset(ratings(rows % 2, rows, np.full(60, 4), rows), 2, 60, reviews=texts())
    earlier = data.keep(slice(40))
    topics = Topics.fit(earlier)
    assert topics.items[:40].any(axis=1).all()
    assert not topics.items[40:].any()
    assert topics.of_query(Query(user=0)) @ topics.of_query(Query(user=1)) < 0.1
    assert np.array_equal(Topics.fit(replace(earlier, reviews=texts()[:40])).items, topics.items)


def test_a_subset_of_the_same_data_tags_nothing_again():
    data = catalogue(texts(count=70))
    Topics.fit(data)
    tagged = content_words.cache_info().misses
    Topics.fit(data.keep(slice(0)))
    assert content_words.cache_info().misses == tagged


def test_of_a_huge_catalogue_the_busiest_and_newest_items_are_read(monkeypatch):
    monkeypatch.setattr(model, "MOST_ITEMS", 41)
    topics = Topics.fit(replace(catalogue(texts()), events=ratings([0], [3], [4])))
    assert np.flatnonzero(topics.items.any(axis=1)).tolist() == [3, *range(20, 60)]

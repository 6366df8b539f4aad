from recommender.engine.attributes import OneHot, labels
from recommender.engine.data import Item, Person


def test_numbers_fall_into_bands():
    assert labels(Person(age=34, gender="F")) == ["gender=f", "age=25"]
    assert labels(Item(year=1997, price=7.99)) == ["year=1995", "price=4"]
    assert labels(Item(price=0)) == ["price=0"]


def test_each_shared_value_gets_a_column_of_zeros_and_ones():
    people = [Person(20, "F"), Person(22, "m", "pilot"), Person(60, "f"), Person(None, "M"), Person(gender="f")]
    encoder = OneHot.fit(people)
    assert list(encoder.columns) == ["gender=f", "age=18", "gender=m"]
    assert encoder.matrix(people).toarray().tolist() == [[1, 1, 0], [0, 1, 1], [1, 0, 0], [0, 0, 1], [1, 0, 0]]
    assert encoder.of(Person(19, "x", "diver")).tolist() == [1]


def test_a_category_given_twice_counts_once():
    items = [Item(categories=("Jazz", "jazz")), Item(categories=("JAZZ",))]
    assert OneHot.fit(items).matrix(items).toarray().tolist() == [[1], [1]]

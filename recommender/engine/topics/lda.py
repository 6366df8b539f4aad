"""Latent Dirichlet allocation by variational Bayes (Blei, Ng and Jordan 2003).

Training fits it many times over, which scikit-learn's loop over documents is too slow for.
"""

import numpy as np
from numba import njit
from scipy import sparse
from scipy.special import digamma

from ..arrays import Floats, Ints

TEXT_PRIOR = 0.3  # Dirichlet prior on a text's topics
WORD_PRIOR = 0.1  # and on a topic's words


def fit_topics(counts: sparse.csr_array, topics: int, rounds: int = 50) -> Floats:
    """Keywords by topics: the parameters of each topic's Dirichlet distribution over words."""
    words = _seeds(counts, topics)
    texts = np.ones((counts.shape[0], topics), np.float32)
    for _ in range(rounds):
        in_texts, in_words = _share_out(counts.indptr, counts.indices, counts.data, texts, _word_weights(words))
        texts, words = _text_weights(in_texts), in_words + np.float32(WORD_PRIOR)
    return words


def topic_counts(counts: sparse.csr_array, words: Floats, rounds: int = 10) -> Floats:
    """Texts by topics: how many of each text's keywords each topic accounts for."""
    weights, in_texts = _word_weights(words), np.ones((counts.shape[0], words.shape[1]), np.float32)
    for _ in range(rounds):
        in_texts = _share_out(counts.indptr, counts.indices, counts.data, _text_weights(in_texts), weights)[0]
    return in_texts


def _seeds(counts: sparse.csr_array, topics: int) -> Floats:
    """Start each topic on the company of a common word that the earlier topics leave out.

    Random starts often merge two plain themes and split a third.
    """
    together = (counts.T @ counts).toarray()
    company = together / np.maximum(np.linalg.norm(together, axis=1, keepdims=True), 1e-9)
    open_mass, chosen = np.sqrt(counts.sum(axis=0)), []
    for _ in range(topics):
        chosen.append(open_mass.argmax())
        open_mass = open_mass * (1 - company @ company[chosen[-1]]).clip(0)
    return (1 + 20 * company[chosen].T).astype(np.float32, order="C")


def _word_weights(words: Floats) -> Floats:
    return np.exp(digamma(words) - digamma(words.sum(axis=0))).astype(np.float32)


def _text_weights(in_texts: Floats) -> Floats:
    """exp(digamma(x)) by its series at x + 1, which is cheaper than SciPy's. A text's own normaliser cancels out."""
    x = in_texts + np.float32(TEXT_PRIOR)
    return (x + 0.5 + 1 / (24 * x + 12)) * np.exp(-1 / x)


@njit(cache=True, nogil=True, fastmath=True)
def _share_out(starts: Ints, columns: Ints, counts: Floats, texts: Floats, words: Floats) -> tuple[Floats, Floats]:
    """Split every count among the topics, and add the shares up by text and by word."""
    in_texts, in_words = np.zeros_like(texts), np.zeros_like(words)
    for text in range(len(texts)):
        for entry in range(starts[text], starts[text + 1]):
            word, total = columns[entry], np.float32(1e-30)
            for topic in range(texts.shape[1]):
                total += texts[text, topic] * words[word, topic]
            scale = counts[entry] / total
            for topic in range(texts.shape[1]):
                share = scale * texts[text, topic] * words[word, topic]
                in_texts[text, topic] += share
                in_words[word, topic] += share
    return in_texts, in_words

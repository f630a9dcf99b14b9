"""Train a corpus's language models and word vectors."""

from reword.corpora.corpus import Corpus
from reword.pipeline.jobs import job_for
from reword.pipeline.stage import Stage
from reword.systems import language
from reword.text.word_counts import commonest_words


def run(stage: Stage) -> None:
    settings = stage.setting("language", language.LanguageSettings)
    corpus = Corpus.load(stage.input("corpora"))
    read_words = (words[: corpus.max_length] for words in corpus.train_words)
    words = commonest_words(read_words, settings.vocabulary_size, settings.min_count)
    with job_for(stage) as job:
        language.fit(stage.output, corpus, words, settings, job)

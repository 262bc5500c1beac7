# ruff: noqa: RUF001
import pytest

from sentilemon.builder.labelfiles import read_labels
from sentilemon.errors import InputError


def table(words, newline="\r\n"):
    return "".join(f"{row}{newline}" for row in ["lemma;pos;shifter", *(f"{word};verb;yes" for word in words)])


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", "deny café walk"),
        ("cp1252", "deny naïve walk"),
        ("cp1252", "well–known “deny” wait…"),
        ("cp1252", "schwächen lösen einbüßen"),
        ("cp1252", "empêcher réduire œuvrer"),
        ("cp1252", "dañar engañar inútil"),
        ("cp1250", "zaprzeczać łagodzić tracić usunąć"),
        ("cp1250", "popřít snížit zmírnit léčit"),
        ("cp1250", "csökkent megelőz megszűnik legyőz"),
        ("cp1254", "önlemek kaçınmak yıkmak bırakmak başarısız"),
        ("cp1257", "mažinti mylėti trūkumas nesėkmė"),
        ("cp1257", "samazināt novērst izvairīties zaudēt"),
        ("cp1251", "отрицать уменьшать"),
        ("cp932", "否定する 減らす 和らげる"),
        ("mac_roman", "schwächen zerstören kürzen schließen"),
        ("cp850", "schwächen zerstören kürzen schließen"),
        ("utf-16-le", "łagodzić отрицать"),
    ],
)
def test_words_are_read_from_their_code_page(write, encoding, words):
    path = write(table(words.split()).encode(encoding))
    assert [record.lemma for record in read_labels(path)] == words.split()


@pytest.mark.parametrize("word", ["café", "naïve", "dañar"])
def test_a_macintosh_csv_needs_only_one_accent(write, word):
    assert read_labels(write(table([word], "\r").encode("mac_roman")))[0].lemma == word


def test_a_word_with_two_readings_is_not_guessed(write):
    with pytest.raises(InputError, match=r"line 3: cannot tell whether it says .*'povertà'.*CSV UTF-8"):
        read_labels(write(table(["negare", "povertà"]).encode("cp1252")))


def test_an_accent_that_became_punctuation_is_refused(write):
    with pytest.raises(InputError, match=r"line 2: 'disminuci—n' has a symbol for a letter.*UTF-8"):
        read_labels(write(table(["disminución"]).encode("mac_roman")))

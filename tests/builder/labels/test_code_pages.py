# ruff: noqa: RUF001
import pytest

from sentilemon.builder.labels.files import read_labels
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
        ("cp1252", "dañar disminución pérdida inútil"),
        ("cp1251", "отрицать уменьшать"),
        ("cp932", "否定する 減らす 和らげる"),
        ("mac_roman", "schwächen zerstören kürzen schließen"),
        ("utf-16-le", "łagodzić отрицать"),
    ],
)
def test_words_are_read_from_their_code_page(write, encoding, words):
    path = write(table(words.split()).encode(encoding))
    assert [record.lemma for record in read_labels(path)] == words.split()


@pytest.mark.parametrize("word", ["café", "naïve", "déjà vu", "piñata"])
@pytest.mark.parametrize(("encoding", "newline"), [("cp1252", "\r\n"), ("mac_roman", "\r")])
def test_an_english_list_needs_only_one_accent(write, encoding, newline, word):
    words = ["deny", "lack", "abandon", word, "reduce", "alleviate"]
    assert [record.lemma for record in read_labels(write(table(words, newline).encode(encoding)))] == words


@pytest.mark.parametrize(
    ("language", "encoding", "word"),
    [("pl", "cp1250", "tracić"), ("cs", "cp1250", "popřít"), ("tr", "cp1254", "yıkmak"), ("lt", "cp1257", "mylėti")],
)
def test_latin_letters_outside_the_western_code_pages_need_unicode(write, language, encoding, word):
    assert read_labels(write(table([word]).encode()), language=language)[0].lemma == word
    refusal = f'line 2: words in the language {language} need a file saved as "CSV UTF-8"'
    with pytest.raises(InputError, match=refusal):
        read_labels(write(table([word]).encode(encoding)), language=language)
    with pytest.raises(InputError, match=refusal):
        read_labels(write(f"lemma,pos,language\n{word},verb,{language}".encode(encoding)))


@pytest.mark.parametrize("word", ["schwächen", "réduire", "disminución"])
def test_a_garbled_letter_is_refused(write, word):
    with pytest.raises(InputError, match=r"line 2: .* seems to have a garbled letter.*UTF-8"):
        read_labels(write(table([word]).encode("cp850")))

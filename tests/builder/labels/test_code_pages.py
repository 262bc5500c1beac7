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
    ("language", "encodings", "words"),
    [
        ("fr", "cp1252", "œuvre"),
        ("fr", "cp1252 mac_roman", "empêcher réduire œuvre détruire"),
        ("pl", "cp1250", "tracić"),
        ("pl", "cp1250 mac_latin2", "łagodzić zniszczyć osłabiać żal śmierć"),
        ("cs", "cp1250", "popřít"),
        ("hu", "cp1250 mac_latin2", "csökkent gyengít megelőz megszűnik"),
        ("ro", "cp1250", "lipsă împiedica scădere"),
        ("lt", "cp1257", "mylėti"),
        ("lv", "cp1257", "mazināt zaudēt trūkums"),
        ("tr", "cp1254 mac_turkish", "yıkmak önlemek düşürmek"),
        ("uk", "cp1251 mac_cyrillic", "заперечувати зменшити їдкий біль"),
        ("el", "cp1253 mac_greek", "αρνούμαι μειώνω καταστρέφω"),
        ("zh-TW", "gb18030 cp950", "否定 缺乏 防止 消除 阻止"),
        ("ko", "cp949", "부정하다 줄이다 잃다"),
        ("ga", "utf-8-sig", "na_hÉireann"),
        ("en", "cp1252", "either—or"),
    ],
)
def test_a_language_brings_its_code_pages(write, language, encodings, words):
    lemmas = [word.replace("_", " ") for word in words.split()]
    for encoding in ["utf-8", "utf-16", *encodings.split()]:
        path = write(table(lemmas, "\r" if "mac" in encoding else "\r\n").encode(encoding))
        assert [record.lemma for record in read_labels(path, language=language)] == lemmas


def test_a_gloss_is_read_from_the_languages_code_page(write):
    path = write("lemma;pos;gloss\r\nbrak;noun;nieobecność czegoś\r\n".encode("cp1250"))
    assert read_labels(path, language="pl")[0].definition == "nieobecność czegoś"


@pytest.mark.parametrize(("encoding", "word"), [("cp850", "schwächen"), ("koi8-r", "отрицать"), ("latin2", "śmierć")])
def test_any_other_encoding_can_be_named(write, encoding, word):
    assert read_labels(write(table([word]).encode(encoding)), encoding=encoding)[0].lemma == word


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("utf-8", "line 3 is not utf-8 text"), ("klingon", "'klingon' is not an encoding"), ("hex", "not an encoding")],
)
def test_a_wrong_encoding_is_refused(write, encoding, message):
    with pytest.raises(InputError, match=message):
        read_labels(write(table(["deny", "café"]).encode("cp1252")), encoding=encoding)

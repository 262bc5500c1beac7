import pytest

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.licences import Terms, edition_licence, known_licence, parse_licence
from sentilemon.errors import InputError

BY_SA = "https://creativecommons.org/licenses/by-sa/4.0/"
OWN_TERMS = "https://example.org/terms"


def licence_for(stated, wanted=None):
    terms = [Terms(f"source {number}", each) for number, each in enumerate(stated, 1)]
    return edition_licence(terms, wanted and parse_licence(wanted)).name


@pytest.mark.parametrize(
    "typed", ["CC-BY-SA-4.0", "cc by-sa", "CC_BY_SA 4.0 International", BY_SA, BY_SA[:-1], BY_SA + "legalcode.en"]
)
def test_a_licence_is_known_by_name_or_url(typed):
    assert parse_licence(typed).url == BY_SA


@pytest.mark.parametrize("typed", ["mine", "javascript:alert(1)", "https://example.org/a b", "https://x.org/<a>"])
def test_an_unknown_licence_needs_a_url_that_can_be_linked(typed):
    with pytest.raises(InputError, match="not a known licence"):
        parse_licence(typed)


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ([], "CC BY 4.0"),
        (["CC0", "WordNet licence", "CC BY 3.0", "https://opensource.org/licenses/MIT/"], "CC BY 4.0"),
        (["CC BY 4.0", "CC BY-SA 3.0"], "CC BY-SA 4.0"),
        (["CC BY 4.0", "CC BY-NC 4.0"], "CC BY-NC 4.0"),
        (["CC BY-NC 4.0", "CC BY-NC-SA 4.0"], "CC BY-NC-SA 4.0"),
        (["CC BY 4.0", "GPL"], "GPL 3.0"),
        (["CC BY 4.0", OWN_TERMS], OWN_TERMS),
    ],
)
def test_the_licence_follows_from_the_sources(stated, expected):
    assert licence_for(stated) == expected


@pytest.mark.parametrize(
    ("stated", "wanted", "cause"),
    [
        (["CC BY 4.0"], "CC0", r"source 1 \(CC BY 4.0\) must be credited"),
        (["CC0", "CC BY-SA 4.0"], "CC BY 4.0", "source 2 .* must be shared under the same licence"),
        (["CC BY-SA 4.0"], "CC BY-SA 3.0", "must be shared under the same licence"),
        (["CC BY-SA 4.0"], OWN_TERMS, "must be shared under the same licence"),
        (["CC BY-NC 4.0"], "CC BY 4.0", "forbids commercial use"),
        (["CC BY-SA 4.0", "CC BY-NC 4.0"], None, "No licence suits all sources"),
        (["CC BY-ND 4.0"], "CC BY-ND 4.0", "may not be published in adapted form"),
        (["research use only"], "CC BY-NC 4.0", "may not be published in adapted form"),
        (["ask Kim"], None, "cannot be checked"),
        (["CC BY 4.0 non-commercial"], None, "cannot be checked"),
        (["CC-BY-SA-NC"], None, "cannot be checked"),
        (["CC BY for research only"], None, "may not be published in adapted form"),
    ],
)
def test_what_a_source_forbids_is_refused(stated, wanted, cause):
    with pytest.raises(InputError, match=cause):
        licence_for(stated, wanted)


def test_unknown_terms_are_left_to_a_publisher_who_names_a_licence(caplog):
    assert licence_for(["ask Kim", OWN_TERMS], "CC0") == "CC0 1.0"
    assert caplog.text.count("cannot be checked") == 2


def test_every_source_that_may_be_published_has_a_known_licence():
    assert all(known_licence(file.source.licence) for file in catalogue.FILES if file.use is catalogue.Use.PUBLISH)

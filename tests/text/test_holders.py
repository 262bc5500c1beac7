import pytest

from sentilemon.errors import InputError
from tests.text.findings import holders


@pytest.mark.parametrize(
    ("text", "holder"),
    [
        ("The old coach threw in the towel.", "The old coach"),
        ("The coach of the team has finally thrown in the towel.", "The coach of the team"),
        ("Anna and Boris threw in the towel.", "Anna and Boris"),
        ("The coach read the letter and threw in the towel.", "The coach"),
        ("The coach decided to throw in the towel.", "The coach"),
        ("They persuaded the coach to throw in the towel.", "the coach"),
        ("He promised us to throw in the towel.", "He"),
        ("We met a customer who threw in the towel.", "a customer"),
        ("The coach, who was old, threw in the towel.", "The coach"),
        ("The plan was criticized by the team.", "the team"),
        ("The plan was criticized.", "implicit"),
        ("The team was disappointed by the plan.", "The team"),
        ("The news broke Anna's heart.", "Anna"),
        ("The news broke her heart.", "her"),
        ("Make up your mind!", "implicit"),
        ("It is time to throw in the towel.", "implicit"),
        ("We met an angry customer.", "customer"),
        ("We read an angry letter.", "implicit"),
        ("The coach reinvented the wheel.", "speaker"),
    ],
)
def test_holder(annotator, text, holder):
    assert list(holders(annotator, text).values()) == [holder]


def test_an_idiom_with_another_article_is_literal(annotator):
    assert holders(annotator, "The team had a ball.") == {"have a ball": "The team"}
    assert holders(annotator, "The team had the ball.") == {}


def test_agent_answers_for_any_verb(annotator):
    assert annotator.agent("The car was bought by Anna.", 12, 18).span.text == "Anna"
    with pytest.raises(InputError, match="no word"):
        annotator.agent("Anna left.", 40, 50)

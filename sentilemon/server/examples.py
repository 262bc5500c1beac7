"""Questions that users ask, as SPARQL. Each file in `questions/` starts with its question as a comment."""

from pathlib import Path


def example_queries() -> dict[str, str]:
    """Each question with its query."""
    texts = (path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("questions").glob("*.rq")))
    return {text.partition("\n")[0].removeprefix("# "): text for text in texts}

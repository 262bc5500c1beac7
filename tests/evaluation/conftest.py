from tests.builder.shifters.conftest import candidates, no_encoder, seeds, table, task

__all__ = ["candidates", "no_encoder", "seeds", "table", "task"]

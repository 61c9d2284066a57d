from tests.engine.games.unseen_in_grids import exchange, explain, secret_moves

__all__ = ["exchange", "explain", "secret_moves"]

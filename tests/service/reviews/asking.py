"""Short ways to a finished review, and to a person's finished game."""

from tests.service.shortcuts import JSON
from tests.service.world import advance_next, play_next


def reviewed(world, client, url):
    """Asks, lets the workers finish, and gives the answer."""
    assert client.post(url).status_code in (200, 202)
    while play_next(world.sandbox):
        pass
    return client.get(url).json()


def start_game(client, opponent):
    fields = {"game": opponent.game, "opponents": [opponent.pk]}
    return f"/api/v1/plays/{client.post('/api/v1/plays/', fields, JSON).json()['key']}/"


def turns(world, client, url):
    """Plays a game to its end, and pauses at each of the person's and the bots' turns."""
    while (scene := client.get(url).json())["status"] != "over":
        yield scene
        if scene["status"] == "your_turn":
            client.post(url, {"moves": scene["moves"], "choice": len(scene["choices"]) - 1}, JSON)
        else:
            assert advance_next(world.sandbox)

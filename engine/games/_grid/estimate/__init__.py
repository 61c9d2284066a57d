"""Each seat's chance to win at Skyjo or Golf, for taking luck out of results. It needs numpy."""

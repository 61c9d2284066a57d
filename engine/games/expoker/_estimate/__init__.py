"""Each seat's chance to win at Expoker, for taking luck out of results. It needs numpy."""

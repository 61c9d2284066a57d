"""Which games this arena has, and which of them a process may play."""

"""Play scripts: reading them, recording them, and holding a game to one."""

"""What people and programs meet: the commands, a terminal, a page, an editor and the API."""

"""The jobs behind the commands. They return data and print nothing."""

"""The one kind of failure that users are shown."""


class WordrungError(Exception):
    """Something that the user can put right. The message names the cause and what to do next."""

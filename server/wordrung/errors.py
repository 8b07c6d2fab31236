"""The failures that users are shown."""


class WordrungError(Exception):
    """Something that the user can put right. The message names the cause and what to do next."""


class ModelUnavailableError(WordrungError):
    """A model could not be fetched just now. Work can go on without it."""

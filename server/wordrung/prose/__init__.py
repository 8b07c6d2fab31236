"""From a file or a buffer to sentences that know their place in the source."""

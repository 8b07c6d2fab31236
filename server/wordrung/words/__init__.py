"""From a sentence to its tokens and what each might be. This layer only proposes."""

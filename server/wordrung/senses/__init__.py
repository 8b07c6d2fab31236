"""The selectors, which score candidates, and aligning an imported lexicon with ours."""

"""After an edit: sorts the lexicon into its files, and computes the vectors that have changed.

New lines may be added to any of the files, in any order.
"""

from evp_index.files import read_senses, write_senses
from wordrung.models.encoder import install_encoder, installed_encoder
from wordrung.senses.space import shipped_space
from wordrung.senses.vectors import vectors_for, write_shards

if __name__ == "__main__":
    senses, space = list(read_senses()), shipped_space()
    write_senses(senses)
    write_shards(vectors_for(senses, installed_encoder() or install_encoder(), space), space)

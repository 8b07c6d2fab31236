"""Reading other people's word lists: exports of the EVP, and a teacher's own."""

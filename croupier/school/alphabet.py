"""Names as people compare and sort them."""

import unicodedata


def unaccented(text: str) -> str:
    """The text in lower case, without its accents. The store's SQL has it under the same name."""
    return "".join(sign for sign in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(sign))

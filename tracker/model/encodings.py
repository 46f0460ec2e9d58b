"""Which encoding some bytes of text are in."""

# A short text gives the detector little to go on, so it chooses among what people's programs write.
_LIKELY = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1251", "cp932", "gb18030", "cp949"),
]


def encoding_of(data: bytes) -> str | None:
    """None for what is not text."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_LIKELY, prefer_superset=True
    )
    return found["encoding"]

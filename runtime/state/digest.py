"""Short names for long texts, which are the same in every run and release."""


def digest(text: str) -> bytes:
    import hashlib  # it loads OpenSSL, which most commands never need

    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).digest()

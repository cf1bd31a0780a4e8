"""Lines of a scores file, made up for tests."""


def replies(correct, count=10, **columns):
    """One reply to each of `count` stories, of which the first `correct` are right."""
    columns = {"family": "crt1", "role": "trap", "model": "m", "condition": "bare"} | columns
    return [
        {"id": str(n), "item_id": f"{columns['family']}-{columns['role']}-{n}", "set": f"s{n}", "story": f"s{n}"}
        | {"outcome": "correct" if n < correct else "intuitive"}
        | columns
        for n in range(count)
    ]

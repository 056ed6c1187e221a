"""Checking an address that a visitor typed."""

from unicodedata import normalize

from rejoinder.background import import_off_loop
from rejoinder.errors import BadInput

_MAX_CHARS = 400
_GMAIL = ("gmail.com", "googlemail.com")


async def checked_email(typed: str) -> str:
    """Returns the address in ASCII. It may be pasted with a name or with `mailto:`."""
    await import_off_loop("email_validator")
    from email_validator import EmailNotValidError, validate_email

    if len(typed) > _MAX_CHARS:
        raise BadInput.in_field("email", "is too long to be an address")
    try:
        found = validate_email(
            normalize("NFKC", typed).strip().removeprefix("mailto:"),
            allow_display_name=True,
            allow_smtputf8=False,
            check_deliverability=False,
        )
    except EmailNotValidError as error:
        raise BadInput.in_field("email", f"is not an address. {error}") from None
    return f"{found.ascii_local_part}@{found.ascii_domain}"


def mailbox_of(email: str) -> str:
    """Returns one name for all the usual aliases of an address, so that they share its limits."""
    name, _, domain = email.lower().rpartition("@")
    name = name.partition("+")[0]
    return f"{name.replace('.', '')}@{_GMAIL[0]}" if domain in _GMAIL else f"{name}@{domain}"

"""Errors whose message is safe to show. Anything else reaches a client as INTERNAL."""

from typing import Any, ClassVar, Self


class RejoinderError(Exception):
    code: ClassVar[str]

    def __init__(self, message: str = "", *, field: str | None = None) -> None:
        """`field` is the argument or input field at fault, as the API names it."""
        super().__init__(message)
        self._details = {"field": field} if field else {}

    @classmethod
    def in_field(cls, field: str, problem: str, separator: str = " ") -> Self:
        """Returns an error whose message is the field's name and then `problem`.

        `problem` is also sent by itself, so that a form can put the field's label before it.
        """
        error = cls(f"{field}{separator}{problem}", field=field)
        error._details["problem"] = problem
        return error

    @property
    def details(self) -> dict[str, Any]:
        """Fields sent beside the code, for a client that words the error itself."""
        return self._details


class Unauthenticated(RejoinderError):
    code = "UNAUTHENTICATED"


class Forbidden(RejoinderError):
    code = "FORBIDDEN"


class RefreshRefused(RejoinderError):
    code = "REFRESH_REFUSED"


class IdentityRefused(RejoinderError):
    code = "IDENTITY_REFUSED"


class LinkRefused(RejoinderError):
    code = "LINK_REFUSED"


class NotFound(RejoinderError):
    code = "NOT_FOUND"


class BadInput(RejoinderError):
    code = "BAD_INPUT"


class MessageRefused(BadInput):
    """Raised by a `before_message` hook to refuse a message. The sender is shown the reason."""

    def __init__(self, reason: str = "This message cannot be sent.") -> None:
        super().__init__(reason)

    @property
    def details(self) -> dict[str, Any]:
        return {"reason": "REFUSED"}


class Busy(RejoinderError):
    code = "BUSY"


class Conflict(RejoinderError):
    code = "CONFLICT"


class LimitExceeded(RejoinderError):
    code = "LIMIT_EXCEEDED"


class BudgetSpent(RejoinderError):
    code = "BUDGET_SPENT"


class PromptNotCovered(BudgetSpent):
    """A budget has something left, but only enough for the fraction `covered` of this prompt."""

    def __init__(self, message: str, covered: float) -> None:
        super().__init__(message)
        self.covered = covered


class OverBudget(BudgetSpent):
    """A message costs more than a budget has left. A shorter one would be answered."""

    code = "OVER_BUDGET"


class QuotaExceeded(RejoinderError):
    code = "QUOTA_EXCEEDED"


class Unavailable(RejoinderError):
    code = "UNAVAILABLE"


class QueueFull(Unavailable):
    """The caller's share of the run queue is used up. No service is down."""


class SetupError(Exception):
    """An error in the settings, the config file or the environment. Its message is one line."""

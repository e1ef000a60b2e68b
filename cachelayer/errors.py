"""What a loader may raise, and what a reader may be told."""


class NotFound(Exception):
    """The source's definite "there is no such thing". Remembered for a short while."""


class Failure(Exception):
    """A fault that a loader expects of its upstream. Its message is logged and shown to admins.

    Any other exception is a failure too, but is taken for a bug and logged with its traceback.
    """

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Outage(Failure):
    """A fault that suggests the whole upstream is down, so it counts towards the gate's breaker."""


class Unavailable(Exception):
    """There is no copy to serve, and none can be loaded just now."""

    def __init__(self, message: str, *, retry_after: float = 5.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Refused(Unavailable):
    """No call was made, because a breaker is open or a budget is spent."""


class Throttled(Refused):
    """No call was made, because too many recent guesses found nothing."""

from .cursor import Cursor
from .push import Alert, Message, Subscription, Watch
from .webhooks import Delivery, Webhook

__all__ = ["Alert", "Cursor", "Delivery", "Message", "Subscription", "Watch", "Webhook"]

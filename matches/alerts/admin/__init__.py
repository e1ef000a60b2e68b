"""Webhooks and push subscriptions in the admin."""

from matches.admin import site
from matches.admin.dashboard.advice import OF_OTHER_APPS

from ..models import Subscription, Webhook
from .advice import on_alerts
from .subscriptions import SubscriptionAdmin
from .webhooks import WebhookAdmin

site.register(Webhook, WebhookAdmin)
site.register(Subscription, SubscriptionAdmin)
OF_OTHER_APPS.append(on_alerts)

from django import forms
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import get_language

from accounts.device_names import device_of
from rooms.notifications.models import Kind
from rooms.notifications.services.subscriptions import Subscription


class ChoicesForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        choices=Kind.choices, required=False, widget=forms.CheckboxSelectMultiple
    )
    #: The id of a device.
    remove = forms.IntegerField(required=False)


def subscription_in(request: HttpRequest) -> Subscription:
    """static/js/notifications/page.js fills in these fields. The service judges them."""
    return Subscription(
        address=request.POST.get("endpoint", ""),
        p256dh=request.POST.get("p256dh", ""),
        auth=request.POST.get("auth", ""),
        site=split_domain_port(request.get_host())[0][:253],
        language=get_language(),
        name=device_of(request),
    )

"""Forms that create and change task forces and ship classes."""

from django import forms

from campaigns import limits
from campaigns.fields import NumberField
from campaigns.forms import ServiceForm
from rulebook.starfleet.skills import LARGEST_COMPLEMENT


class TaskForceForm(ServiceForm):
    name = forms.CharField(max_length=limits.NAME)


class ShipClassForm(TaskForceForm):
    complement = NumberField(1, LARGEST_COMPLEMENT, widget=forms.TextInput({"inputmode": "numeric"}))

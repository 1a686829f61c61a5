"""Draws a form field's control without Django's widget templates, which cost more than the rest of a page."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from markupsafe import Markup, escape


def control(field: BoundField, **extra: Any) -> Markup:
    widget = field.field.widget
    if not isinstance(widget, forms.widgets.Input | forms.Textarea | forms.Select):
        return Markup(field.as_widget(attrs=extra))
    attrs = {
        "name": field.html_name,
        "id": field.auto_id,
        **widget.attrs,
        **field.build_widget_attrs({}),
        **extra,
    }
    value = field.value()
    if isinstance(widget, forms.Select):
        chosen = widget.format_value(value)
        options = "".join(
            f'<option value="{escape(key)}"{" selected" * (str(key) in chosen)}>{escape(label)}</option>'
            for key, label in widget.choices
        )
        return Markup(
            f"<select{_html(attrs | {'multiple': widget.allow_multiple_selected})}>{options}</select>"
        )
    if isinstance(widget, forms.Textarea):
        return Markup(f"<textarea{_html(attrs)}>\n{escape(value or '')}</textarea>")
    if isinstance(widget, forms.CheckboxInput):
        attrs["checked"] = widget.check_test(value)
    elif not isinstance(widget, forms.PasswordInput):
        attrs["value"] = widget.format_value(value)
    return Markup(f"<input{_html({'type': widget.input_type} | attrs)}>")


def _html(attrs: dict[str, Any]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(value)}"'
        for name, value in attrs.items()
        if value is not None and value is not False
    )

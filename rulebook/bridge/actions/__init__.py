"""The actions of each department, as data with a function for what is particular to each."""

from rulebook.bridge.actions import (
    command,
    communications,
    engineering,
    general,
    helm,
    navigation,
    science,
    tactical,
)

_DEPARTMENTS = (command, communications, engineering, helm, navigation, science, tactical, general)
ACTIONS = {action.key: action for module in _DEPARTMENTS for action in module.ACTIONS}

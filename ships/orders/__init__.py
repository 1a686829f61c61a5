"""Orders: what can be asked of one ship, and the facts that each gives on a particular day."""

"""Savage Worlds bridge combat. `engine.play` takes a combat and a command; `view.look` says who sees what."""

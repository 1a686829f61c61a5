"""Crew quality and morale for Full Thrust. Movement and gunnery stay on the table."""

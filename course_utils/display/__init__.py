"""Pictures, charts and widgets."""

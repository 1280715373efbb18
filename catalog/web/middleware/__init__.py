"""What every request passes through. Who may read is in catalog.web.access."""

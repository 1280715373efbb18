"""Whether an installation can do its work, for /healthz, and whether its data agree, for `doctor`."""

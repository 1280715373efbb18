"""The pages for reading the catalog. Those for a team's work are in catalog.web.team."""

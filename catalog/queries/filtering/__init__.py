"""From a query string to the rows that it selects, and the facets beside them."""

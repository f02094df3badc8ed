"""The pages and the JSON API: thin adapters over the scorebook."""

"""Each person's news: its pages, its forms and its feed."""

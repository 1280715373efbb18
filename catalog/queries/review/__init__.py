"""What waits for reviewers, and what they have done."""

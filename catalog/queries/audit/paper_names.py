"""How a finding's message names a paper."""

from catalog.models import Paper


def named(paper: Paper) -> str:
    where = " ".join(str(each) for each in (paper.venue, paper.year) if each)
    return f"“{paper}” ({where})" if where else f"“{paper}”"

from catalog.web.team.checking.page import claims_queue, papers_queue

__all__ = ["claims_queue", "papers_queue"]

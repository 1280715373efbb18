"""What a caller hears of an import while it runs."""

from catalog.services.importing.report import ReportLine


class ProgressListener:
    """Told what happens while it happens. This one keeps quiet."""

    def record_done(self, line: ReportLine) -> None:
        pass

    def pdfs_start(self, files: int) -> None:
        pass

    def pdfs_attached(self, files: int) -> None:
        pass

    def extraction_starts(self, papers: int) -> None:
        pass

    def extracted(self, papers: int) -> None:
        pass


class TellingOnce(ProgressListener):
    """For a dry run, which may begin a second time."""

    def __init__(self, listener: ProgressListener) -> None:
        self.listener = listener
        self.lines_told = self.lines_seen = 0

    def from_the_start(self) -> "TellingOnce":
        self.lines_seen = 0
        return self

    def record_done(self, line: ReportLine) -> None:
        self.lines_seen += 1
        if self.lines_seen > self.lines_told:
            self.lines_told += 1
            self.listener.record_done(line)

    def pdfs_start(self, files: int) -> None:
        self.listener.pdfs_start(files)

    def pdfs_attached(self, files: int) -> None:
        self.listener.pdfs_attached(files)

"""The picture of a PDF's page, whole or cropped, with boxes laid over it. parts/page_picture.html shows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from catalog.models import Annotation, DocumentPage
from catalog.pdf.layout import Box, TableCell

_PADDING = 1.5  # points between a box and its outline
_CROP_MARGINS = 14, 30  # points beside and above a table, in which a column or row that was missed still shows
_SHARPEST_SCALE = 2.0  # pixels a point
_LEAST_LINE_HEIGHT = 8.5  # pixels, at which print can be read
_WIDEST = 2400  # pixels
_FLAT = 2.2  # width by height, from which a picture leaves room for its table below it
_FLAT_HEIGHT = 250  # pixels at most, unless its print needs more


@dataclass(slots=True)
class PagePicture:
    """Without the page's size, as for a scan, it is only the picture."""

    sha256: str
    number: int
    width: float = 0
    height: float = 0
    shown: Box | None = None  # if it is cropped
    words: str = ""
    _least_scale: float = 1
    _turn: int = 0
    _boxes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, sha256: str, number: int) -> "PagePicture":
        size = DocumentPage.objects.filter(document=sha256, number=number).values_list("width", "height").first()
        return cls(sha256, number, *size if size and min(size) > 0 else ())

    @property
    def address(self) -> str:
        return reverse("pdf-picture", args=[self.sha256, self.number])

    def fit_to(self, cells: Sequence[TableCell]) -> None:
        """Small print is enlarged, and a crop is turned upright."""
        self._turn = _turn_of(cells)
        side = 0 if self._turn else 1
        line_height = median(cell.box[side + 2] - cell.box[side] for cell in cells)
        self._least_scale = min(max(_LEAST_LINE_HEIGHT / max(line_height, 1), 1), _SHARPEST_SCALE)

    def crop_to(self, box: Box) -> None:
        across, down = _CROP_MARGINS[::-1] if self._turn else _CROP_MARGINS
        left, top = max(box[0] - across, 0), max(box[1] - down, 0)
        right, bottom = min(box[2] + across, self.width), min(box[3] + down, self.height)
        self.shown = (left, top, right, bottom) if right > left and bottom > top else None

    def mark(self, boxes: Iterable[Box], classes: str, anchor: str = "", link: str = "", title: str = "") -> None:
        """The first gets the `anchor`. A link is for the pointer only, since the page has the same one as text."""
        for box in boxes if self.width else ():
            values = {"class": classes, "id": anchor, "href": link, "title": title, "style": self._position(box)}
            attributes = format_html_join(" ", '{}="{}"', (pair for pair in values.items() if pair[1]))
            tag = '<a {} tabindex="-1" aria-hidden="true" data-moves></a>' if link else "<span {}></span>"
            self._boxes.append(format_html(tag, attributes))
            anchor = ""

    def mark_annotations(self, annotations: Iterable[Annotation]) -> None:
        """Those of other pages are passed over."""
        for annotation in annotations:
            if (annotation.place.get("document"), annotation.place.get("page")) == (self.sha256, self.number):
                self.mark(annotation.place.get("boxes", ()), "annotated", f"place-{annotation.pk}")

    @property
    def boxes(self) -> SafeString:
        return mark_safe("".join(self._boxes))

    @property
    def is_flat(self) -> bool:
        across, down = self._shown_size()
        return bool(self.shown) and across > _FLAT * down

    @property
    def frame_style(self) -> str:
        if not self.width:
            return ""
        across, down = self._shown_size()
        least, most = (min(across * scale, _WIDEST) for scale in (self._least_scale, _SHARPEST_SCALE))
        if self.is_flat:
            most = min(most, _FLAT_HEIGHT * across / down)
        return f"aspect-ratio:{across:.1f}/{down:.1f};min-width:{least:.0f}px;max-width:{most:.0f}px"

    @property
    def sheet_style(self) -> str:
        if not self.shown:
            return ""
        left, top, right, bottom = self.shown
        x, y = {0: (left, top), 90: (left, bottom), -90: (right, top)}[self._turn]  # which comes to the top left
        shift = f"translate({-100 * x / self.width:.3f}%,{-100 * y / self.height:.3f}%)"
        return f"width:{100 * self.width / self._shown_size()[0]:.3f}%;transform:rotate({self._turn}deg) {shift}"

    def _shown_size(self) -> tuple[float, float]:
        left, top, right, bottom = self.shown or (0, 0, self.width, self.height)
        return (bottom - top, right - left) if self.shown and self._turn else (right - left, bottom - top)

    def _position(self, box: Box) -> str:
        left, top, right, bottom = box
        across, down = 100 / self.width, 100 / self.height
        return (
            f"left:{(left - _PADDING) * across:.2f}%;top:{(top - _PADDING) * down:.2f}%;"
            f"width:{(right - left + 2 * _PADDING) * across:.2f}%;height:{(bottom - top + 2 * _PADDING) * down:.2f}%"
        )


def _turn_of(cells: Sequence[TableCell]) -> int:
    """The degrees clockwise that set a table upright which is printed on its side."""
    steps = [(b.box[0] - a.box[0], b.box[1] - a.box[1]) for a, b in pairwise(cells) if a.row == b.row]
    across, down = (median(step) for step in zip(*steps, strict=True)) if steps else (0, 0)
    return 0 if abs(down) <= abs(across) else 90 if down < 0 else -90
